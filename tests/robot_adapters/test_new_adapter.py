"""The adapter in docs/robots/new-adapter.md works as printed, and the conformance suite catches its broken copies."""

import re
import sys
import tomllib
from pathlib import Path

import pytest

from aizuchi.robot_adapters import conformance
from aizuchi.robot_adapters.conformance import CHECKS

PAGE = (Path(__file__).parents[2] / "docs/robots/new-adapter.md").read_text()
ADAPTER, PROJECT, ITS_TEST = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(source):
        [(group, plugins)] = tomllib.loads(PROJECT)["project"]["entry-points"].items()
        (tmp_path / "talkbox.py").write_text(source)
        (tmp_path / "talkbox-1.dist-info").mkdir()
        (tmp_path / "talkbox-1.dist-info/entry_points.txt").write_text(f"[{group}]\ntalkbox = {plugins['talkbox']}\n")
        monkeypatch.syspath_prepend(tmp_path)
        exec(ITS_TEST, names := {})
        return names["test_talkbox"]

    yield install
    sys.modules.pop("talkbox", None)


@pytest.mark.parametrize("check", CHECKS)
def test_it_conforms(install, check):
    install(ADAPTER)(check)


@pytest.mark.parametrize(
    ("right", "wrong", "check", "failure"),
    [
        ('"stop"', '"halt"', conformance.stop_silences_and_speech_goes_on, "goes on after a stop"),
        ('"stop"', '"halt"', conformance.leaving_makes_it_silent_and_safe, "left speaking"),
        ("{words}", "{words[1:]}", conformance.speech_arrives_whole, "text changed"),
        ("{words}", "<s>{words}", conformance.text_is_never_markup, "Markup reached"),
        ("nod=True", "gaze=True", conformance.gaze_has_our_directions_and_its_limits, "does not look"),
        ("nod=True", "expression=True", conformance.it_nods_and_shows_feeling, "does not look glad"),
        ("nod=True", "microphone=True", conformance.its_microphone_is_heard, "sends no sound"),
        ("raise ConnectionError", "str", conformance.a_restart_loses_only_that_sentence, "goes unnoticed"),
    ],
)
def test_a_fault_is_caught(install, monkeypatch, right, wrong, check, failure):
    monkeypatch.setattr(conformance, "PATIENCE_S", 0.6)
    with pytest.raises(AssertionError, match=failure):
        install(ADAPTER.replace(right, wrong))(check)
