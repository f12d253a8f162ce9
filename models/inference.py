"""ONNX sessions that share two cores politely."""

from pathlib import Path

import onnxruntime

from aizuchi.models.errors import UserError


def open_onnx(model: Path, threads: int = 1) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    # A spinning thread would take a core from the audio callbacks.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Every input has another length, and a memory plan would be kept for each.
    options.enable_mem_pattern = False
    # Ending a stale run is routine, and would otherwise be logged as an error.
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no base class.
        raise UserError(f"Cannot load {model}: it is damaged. Delete it, and it will be fetched again.") from error
