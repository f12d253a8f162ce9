import json
from pathlib import Path

import numpy as np
import pytest

from aizuchi.models.emo_hred import training
from aizuchi.models.emo_hred.storage import load_weights
from aizuchi.models.errors import UserError
from aizuchi.runtime.language import language_folder
from aizuchi.runtime.responders.emo_hred import EmoHredResponder, EmoHredSettings
from aizuchi.runtime.responders.interface import Request
from aizuchi.tools.cli.emo_hred import Size, Targets, evaluate, train

EXCHANGES = {"I won a prize!": "That is wonderful!", "I lost my keys.": "Where did you look?"}
AFRESH = {"start": "fresh", "sizes": Size.tiny, "rate": 0.02}


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "dialogues.jsonl"
    path.write_text("\n".join(json.dumps({"turns": pair}) for pair in [*EXCHANGES.items()] * 16))
    return path


def responder(folder, choose):
    return EmoHredResponder(EmoHredSettings(weights=folder, choose=choose), language_folder("en"))


def test_a_fresh_model_learns_its_dialogues_and_the_tables_are_printed(data, tmp_path, capsys):
    train([str(data)], tmp_path / "out", epochs=40, **AFRESH)
    for choose in (False, True):
        answer = responder(tmp_path / "out", choose).respond
        assert {heard: answer(Request(heard, utterance_amount=0)).text for heard in EXCHANGES} == EXCHANGES
    evaluate(data, tmp_path / "out")
    printed = capsys.readouterr().out
    assert float(printed.split("dialogues: ")[1].split()[0]) < 1.5
    assert all(part in printed for part in ("185.66", "51.34", "Table 5", "wonderful*"))
    with pytest.raises(UserError, match="already holds files"):
        train([str(data)], tmp_path / "out", epochs=40, **AFRESH)


def test_written_replies_are_imitated_in_place_of_the_listeners(tmp_path):
    data, written = tmp_path / "talk.jsonl", tmp_path / "written.jsonl"
    data.write_text("\n".join(json.dumps({"id": n, "turns": pair}) for n, pair in enumerate([*EXCHANGES.items()] * 16)))
    lines = [{"id": 0, "turns": [None, "Well done! How will you celebrate?"]}, {"turns": ["It rains.", "Stay dry."]}]
    written.write_text("\n".join(map(json.dumps, lines)))
    train([str(data)], tmp_path / "out", written=[f"{written}:16"], epochs=60, **AFRESH)
    answer = responder(tmp_path / "out", choose=False).respond
    assert answer(Request("I won a prize!")).text.endswith("How will you celebrate?")
    assert answer(Request("It rains.")).text == "Stay dry."
    written.write_text(json.dumps({"id": "unknown", "turns": [None, "Well done!"]}))
    with pytest.raises(UserError, match="line 1: a turn is null"):
        train([str(data)], tmp_path / "other", written=[str(written)])


def test_fine_tuning_starts_from_the_shipped_weights(data, tmp_path):
    train([str(data)], tmp_path / "out", epochs=1, selective=True)
    shipped, tuned = load_weights().arrays, load_weights(tmp_path / "out").arrays
    assert np.array_equal(shipped["embedding"], tuned["embedding"])
    assert 0 < np.abs(shipped["decoder.recurrent"] - tuned["decoder.recurrent"]).max() < 0.01


def test_blending_mixes_the_starting_weights_back_in(data, tmp_path):
    train([str(data)], tmp_path / "start", epochs=1, **AFRESH)
    for name, blend in (("whole", 0), ("mixed", 0.25)):
        train([str(data)], tmp_path / name, start=str(tmp_path / "start"), epochs=2, rate=0.05, blend=blend)
    start, whole, mixed = (load_weights(tmp_path / name).arrays["embedding"] for name in ("start", "whole", "mixed"))
    assert np.abs(whole - start).max() > 0.02
    np.testing.assert_allclose(mixed, 0.75 * whole + 0.25 * start, atol=2e-3)


def test_a_killed_run_resumes_and_ends_as_an_unbroken_one(data, tmp_path, monkeypatch):
    options = {"epochs": 2, "targets": Targets.plain, **AFRESH}
    train([f"{data}:25"], tmp_path / "whole", **options)
    steps, cost = [], training.cost

    def dying(network, batch, progress, random):
        steps.append(progress)
        if len(steps) == 5:
            raise KeyboardInterrupt
        return cost(network, batch, progress, random)

    monkeypatch.setattr(training, "cost", dying)
    monkeypatch.setattr(training, "CHECKPOINT_EVERY_S", 0)
    with pytest.raises(KeyboardInterrupt):
        train([f"{data}:25"], tmp_path / "broken", **options)
    with pytest.raises(UserError, match="other data or options"):
        train([str(data)], tmp_path / "broken", **options)
    train([f"{data}:25"], tmp_path / "broken", **options)
    assert steps[5] == steps[4]
    for name, array in load_weights(tmp_path / "whole").arrays.items():
        np.testing.assert_allclose(load_weights(tmp_path / "broken").arrays[name], array, atol=1e-3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"device": "abacus"}, "--device cpu"),
        ({"sizes": Size.paper}, "--start fresh"),
        ({"start": "nowhere"}, "Cannot read"),
        ({"plain_hred": True}, "--start fresh"),
        ({"hints": Path("nowhere")}, "Cannot read"),
        ({"written": ["any"], "targets": Targets.plain}, "Leave out --targets"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(data, tmp_path, options, message):
    with pytest.raises(UserError, match=message):
        train([str(data)], tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()
