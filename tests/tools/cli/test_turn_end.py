import json
from random import Random

import numpy as np
import pytest
import soundfile
from made_up_talk import silence, spoken, write_corpus

from aizuchi.models.audio import RATE
from aizuchi.models.errors import UserError
from aizuchi.models.turn_end import TurnEndModel
from aizuchi.models.turn_end.corpus import request_dialogues
from aizuchi.tools.cli.turn_end import evaluate, train


def test_evaluation_counts_the_turns_that_a_time_out_would_cut_off(tmp_path, capsys):
    turn = np.concatenate([spoken("Yesterday I went to the,"), silence(1), spoken("museum. Have you ever been there?")])
    soundfile.write(tmp_path / "turn.flac", turn, RATE)
    evaluate([tmp_path])
    assert ["700", "1", "0", "1"] in [line.split() for line in capsys.readouterr().out.splitlines()]


def test_evaluation_needs_something_to_evaluate(tmp_path):
    with pytest.raises(UserError, match="nothing to evaluate"):
        evaluate()
    with pytest.raises(UserError, match="holds no WAV"):
        evaluate([tmp_path])


@pytest.mark.slow
def test_training_gives_a_model_that_loads_and_has_learnt(tmp_path, capsys):
    lines = (json.dumps({"turns": [{"text": text} for text in turns]}) for turns in request_dialogues(1500, Random(5)))
    (tmp_path / "talk.jsonl").write_text("\n".join(lines))
    timing = write_corpus(tmp_path / "timing")
    train([tmp_path / "talk.jsonl"], tmp_path / "weights", timing, epochs=5, rehearsals=12)
    text = TurnEndModel(tmp_path / "weights").text
    assert text.logits("where is the exit")[0] > text.logits("where is the")[0] + 1
    evaluate(timing=timing, weights=tmp_path / "weights")
    assert "AUC" in capsys.readouterr().out
