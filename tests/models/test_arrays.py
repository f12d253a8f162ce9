import numpy as np
import pytest

from aizuchi.models import arrays
from aizuchi.models.arrays import load_arrays, save_arrays
from aizuchi.models.errors import UserError

SHAPES = {"w": (3,)}


def test_weights_come_back_and_are_never_overwritten(tmp_path):
    save_arrays(tmp_path / "w.npz", 1, {"w": np.arange(3)})
    with pytest.raises(FileExistsError):
        save_arrays(tmp_path / "w.npz", 1, {"w": np.ones(3)})
    assert load_arrays(tmp_path / "w.npz", 1, SHAPES)["w"].tolist() == [0, 1, 2]


@pytest.mark.parametrize("weights", [np.ones(4), np.full(3, np.nan), np.array(list("abc")), np.array([{}, {}, {}])])
def test_wrong_or_pickled_weights_are_refused(tmp_path, weights):
    np.savez(tmp_path / "w.npz", format_version=1, w=weights)
    with pytest.raises(UserError, match="damaged"):
        load_arrays(tmp_path / "w.npz", 1, SHAPES)


def test_each_other_fault_is_named(tmp_path, monkeypatch):
    path = tmp_path / "w.npz"
    with pytest.raises(UserError, match="does not exist"):
        load_arrays(path, 1, SHAPES)
    save_arrays(path, 2, {"w": np.ones(3)})
    with pytest.raises(UserError, match="has format 2"):
        load_arrays(path, 1, SHAPES)
    monkeypatch.setattr(arrays, "MAX_BYTES", 10)
    with pytest.raises(UserError, match="the limit"):
        load_arrays(path, 2, SHAPES)
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(UserError, match="damaged"):
        load_arrays(path, 2, SHAPES)
