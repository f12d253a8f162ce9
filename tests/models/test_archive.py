import numpy as np
import pytest

from aizuchi.models import archive
from aizuchi.models.archive import read_archive, write_archive
from aizuchi.models.errors import UserError


def test_another_version_is_refused(tmp_path):
    write_archive(tmp_path / "w.npz", "thing 1", {"size": 2}, {"a": np.ones(2, np.float16)})
    header, arrays = read_archive(tmp_path / "w.npz", "thing 1")
    assert (header["size"], arrays["a"].tolist()) == (2, [1, 1])
    with pytest.raises(UserError, match="'thing 1', not 'thing 2'"):
        read_archive(tmp_path / "w.npz", "thing 2")


@pytest.mark.parametrize("weights", [np.ones(4), np.full(3, np.nan), np.array(list("abc")), np.array([{}, {}, {}])])
def test_wrong_or_pickled_weights_are_refused(tmp_path, weights):
    write_archive(tmp_path / "w.npz", "thing 1", {}, {"a": weights})
    with pytest.raises(UserError, match="damaged"):
        read_archive(tmp_path / "w.npz", "thing 1", {"a": (3,)})


def test_a_missing_or_huge_file_is_named(tmp_path, monkeypatch):
    with pytest.raises(UserError, match=r"w\.npz: No such file"):
        read_archive(tmp_path / "w.npz", "thing 1")
    write_archive(tmp_path / "w.npz", "thing 1", {}, {"a": np.ones(3)})
    monkeypatch.setattr(archive, "MAX_BYTES", 10)
    with pytest.raises(UserError, match="the limit"):
        read_archive(tmp_path / "w.npz", "thing 1")


def test_a_file_cut_short_is_named(tmp_path):
    path = tmp_path / "w.npz"
    write_archive(path, "thing 1", {}, {"a": np.ones(1000)})
    path.write_bytes(path.read_bytes()[:3000])
    with pytest.raises(UserError, match=r"w\.npz is damaged"):
        read_archive(path, "thing 1")
