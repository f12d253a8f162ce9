"""Small models' weights as one NumPy archive, which holds only numbers and can run nothing."""

import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aizuchi.models.errors import UserError

MAX_BYTES = 50_000_000

Arrays = dict[str, NDArray[Any]]


def save_arrays(path: Path, version: int, arrays: Mapping[str, Any]) -> None:
    with path.open("xb") as file:
        np.savez_compressed(file, allow_pickle=False, format_version=version, **arrays)


def load_arrays(path: Path, version: int, shapes: Mapping[str, tuple[int, ...]]) -> Arrays:
    """The arrays named in `shapes`, checked against them."""
    fix = "Give a folder that `aizuchi train` wrote for this model."
    try:
        with np.load(path, allow_pickle=False) as archive:
            if sum(member.file_size for member in archive.zip.infolist()) > MAX_BYTES:
                raise UserError(f"{path} unpacks to more than {MAX_BYTES // 1_000_000} MB, the limit. {fix}")
            if (found := int(archive["format_version"])) != version:
                raise UserError(f"{path} has format {found}, and this version reads format {version}. Train it again.")
            arrays = {name: archive[name] for name in shapes}
        if any(array.shape != shapes[name] or not np.isfinite(array).all() for name, array in arrays.items()):
            raise ValueError("wrong shape or values")
    except FileNotFoundError as error:
        raise UserError(f"{path} does not exist. {fix}") from error
    except (OSError, ValueError, TypeError, KeyError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error) as error:
        raise UserError(f"{path} is damaged, or is not this model's weights. {fix}") from error
    return arrays
