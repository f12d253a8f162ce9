import pytest

from aizuchi.models.errors import UserError
from aizuchi.models.output import claim_folder


def test_a_folder_is_taken_only_while_it_is_empty(tmp_path):
    folder = claim_folder(claim_folder(tmp_path / "new" / "deeper"))
    (folder / "weights").write_text("precious")
    with pytest.raises(UserError, match="already holds files"):
        claim_folder(folder)
    with pytest.raises(UserError, match="Cannot make"):
        claim_folder(folder / "weights")
    assert (folder / "weights").read_text() == "precious"
