import numpy as np
import pytest

from aizuchi.models.archive import read_archive, write_archive
from aizuchi.models.errors import UserError


def test_another_version_is_refused(tmp_path):
    write_archive(tmp_path / "w.npz", "thing 1", {"size": 2}, {"a": np.ones(2, np.float16)})
    header, arrays = read_archive(tmp_path / "w.npz", "thing 1")
    assert (header["size"], arrays["a"].tolist()) == (2, [1, 1])
    with pytest.raises(UserError, match="'thing 1', not 'thing 2'"):
        read_archive(tmp_path / "w.npz", "thing 2")


def test_pickled_objects_are_not_loaded(tmp_path):
    write_archive(tmp_path / "w.npz", "thing 1", {}, {"a": np.array([1.0], object)})
    with pytest.raises(UserError, match="damaged"):
        read_archive(tmp_path / "w.npz", "thing 1")


def test_a_file_cut_short_is_named(tmp_path):
    path = tmp_path / "w.npz"
    write_archive(path, "thing 1", {}, {"a": np.ones(1000)})
    path.write_bytes(path.read_bytes()[:3000])
    with pytest.raises(UserError, match=r"w\.npz is damaged"):
        read_archive(path, "thing 1")
