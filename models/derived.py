"""Networks reworked from a downloaded one. Each is made once: reworking takes a second and hundreds of megabytes."""

import hashlib
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import onnxruntime
from huggingface_hub import constants

from aizuchi.models.errors import UserError

FOLDER = Path(constants.HF_ASSETS_CACHE, "aizuchi")


def derived(original: Path, rework: Callable[[Path], bytes]) -> Path:
    facts = original.stat()
    identity = (
        f"{original.resolve()} {facts.st_size} {facts.st_mtime_ns} {version('aizuchi')} {onnxruntime.__version__}"
    )
    path = FOLDER / f"{rework.__name__}-{hashlib.sha256(identity.encode()).hexdigest()[:16]}.onnx"
    if path.exists():
        return path
    try:
        network = rework(original)
    except Exception as error:  # protobuf, ONNX and Piper each have errors of their own.
        raise UserError(f"{original} is damaged, or is another kind of model. Delete it and fetch it again.") from error
    FOLDER.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=FOLDER) as scratch:
        # It is stored as optimised, which saves most of its loading time, and appears only once it is whole.
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.optimized_model_filepath = str(Path(scratch, path.name))
        options.log_severity_level = 4
        onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
        Path(scratch, path.name).replace(path)
    return path
