"""The language pack's rules for what a generated reply may say."""

from pathlib import Path

from aizuchi.models.emo_hred.wording import Wording
from aizuchi.runtime.yaml_files import read_yaml


def load_wording(language: Path) -> Wording:
    return read_yaml(language / "wording.yaml").validate(Wording)
