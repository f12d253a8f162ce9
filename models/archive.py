"""Weights on disk: named arrays and a JSON header in one `.npz`, which is read without pickle."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aizuchi.models.errors import UserError

MAX_BYTES = 2_000_000_000

Floats = NDArray[np.float32]
Arrays = dict[str, NDArray[Any]]


def write_archive(path: Path, kind: str, header: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
    """`kind` names the format and its version. The file appears whole or not at all."""
    contents: dict[str, Any] = {"header": np.frombuffer(json.dumps({"format": kind, **header}).encode(), np.uint8)}
    contents |= arrays
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(file, **contents)
    partial.replace(path)


def read_archive(
    path: Path, kind: str, shapes: Mapping[str, tuple[int, ...]] | None = None
) -> tuple[dict[str, Any], Arrays]:
    """Half precision comes back as single. With `shapes`, the file must hold just those arrays."""
    try:
        with zipfile.ZipFile(path) as members:
            if sum(member.file_size for member in members.infolist()) > MAX_BYTES:
                raise UserError(f"{path} unpacks to more than {MAX_BYTES // 10**9} GB, the limit for weights.")
        with np.load(path, allow_pickle=False) as archive:
            header = json.loads(archive["header"].tobytes())
            if header["format"] != kind:
                raise UserError(f"{path} holds '{header['format']}', not '{kind}'. Choose other weights.")
            arrays = {name: _widened(archive[name]) for name in archive if name != "header"}
        if not all(np.isfinite(array).all() for array in arrays.values()):
            raise ValueError("not numbers")
        if shapes and shapes != {name: array.shape for name, array in arrays.items()}:
            raise ValueError("other shapes")
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Give the folder that training wrote.") from error
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError, TypeError, EOFError, MemoryError) as error:
        raise UserError(f"{path} is damaged, or is not this model's weights. Copy or train it again.") from error
    return header, arrays


def _widened(array: NDArray[Any]) -> NDArray[Any]:
    return array.astype(np.float32) if array.dtype == np.float16 else array
