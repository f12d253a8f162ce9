"""ONNX sessions that share two cores politely."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from aizuchi.models.errors import UserError


def open_onnx(model: Path | bytes, threads: int = 1) -> onnxruntime.InferenceSession:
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
        raise UserError(f"Cannot load {model!s}: it is damaged. Delete it, and it will be fetched again.") from error


class Product:
    """A few rows times a fixed matrix's transpose, to about 2%, in an eighth of numpy's time."""

    def __init__(self, matrix: NDArray[np.float32]) -> None:
        from onnx import numpy_helper, parser  # Slow to import.

        model = parser.parse_model(
            """<ir_version: 9, opset_import: ["" : 17, "com.microsoft" : 1]>
            product (float[n, i] x) => (float[n, o] y) { y = com.microsoft.DynamicQuantizeMatMul(x, steps, scales) }"""
        )
        # Seven bits, since with eight the sums can overflow on a processor without VNNI.
        scales = np.abs(matrix).max(axis=1) / 63 + np.float32(1e-12)
        arrays = {"steps": np.rint(matrix.T / scales).astype(np.int8), "scales": scales}
        model.graph.initializer.extend(numpy_helper.from_array(array, name) for name, array in arrays.items())
        self._session = open_onnx(model.SerializeToString())

    def __call__(self, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        products: NDArray[np.float32] = self._session.run(None, {"x": rows})[0]
        return products
