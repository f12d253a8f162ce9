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


def write_archive(path: Path, kind: str, header: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> None:
    """`kind` names the format and its version. The file appears whole or not at all."""
    contents: dict[str, Any] = {"header": np.frombuffer(json.dumps({"format": kind, **header}).encode(), np.uint8)}
    contents |= arrays
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(file, **contents)
    partial.replace(path)


def read_archive(path: Path, kind: str) -> tuple[dict[str, Any], dict[str, Floats]]:
    try:
        with zipfile.ZipFile(path) as members:
            if sum(member.file_size for member in members.infolist()) > MAX_BYTES:
                raise UserError(f"{path} unpacks to more than {MAX_BYTES // 10**9} GB, the limit for weights.")
        with np.load(path, allow_pickle=False) as archive:
            header = json.loads(archive["header"].tobytes())
            if header["format"] != kind:
                raise UserError(f"{path} holds '{header['format']}', not '{kind}'. Choose other weights.")
            return header, {name: archive[name].astype(np.float32) for name in archive if name != "header"}
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Give the folder that training wrote.") from error
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError, TypeError, EOFError, MemoryError) as error:
        raise UserError(f"{path} is damaged, or holds no weights. Copy or train it again.") from error
