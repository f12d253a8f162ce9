from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up_talk import hum, silence

from aizuchi.models.backchannel.corpus import NOTHING, Side
from aizuchi.models.errors import UserError
from aizuchi.models.transcripts import Speech
from aizuchi.models.turn_end import Silence, TurnEndModel, corpus
from aizuchi.models.turn_end.evaluation import HeardTurn
from aizuchi.models.turn_end.model import MAX_EXTRA_S
from aizuchi.models.turn_end.text import NEW_TURN, tokens

MODEL = TurnEndModel()
FALLING = np.concatenate([hum([150], 1), hum([150, 125], 0.3) * 0.7])
PAUSES_S = [0.25, 0.7, 1.85, 3.0]


@pytest.mark.parametrize(
    "text",
    ["Where is the station?", "I had a really bad day at work.", "Thank you.", "Two tickets for Friday, please."],
)
def test_a_finished_turn_waits_no_longer(text):
    assert [MODEL.extra_wait(Silence(text, samples=FALLING), pause) for pause in PAUSES_S] == [0, 0, 0, 0]


@pytest.mark.parametrize("text", ["I went to the.", "Can you tell me where my?", "We liked it, but.", "It was a very."])
def test_a_broken_sentence_waits_whatever_its_punctuation(text):
    assert MODEL.extra_wait(Silence(text), 0.7) == MAX_EXTRA_S


def test_doubt_costs_little_at_a_short_pause_and_nothing_at_a_long_one(monkeypatch):
    monkeypatch.setattr(MODEL, "unfinished", lambda _: (MODEL._doubtful + MODEL._sure) / 2)
    assert [MODEL.extra_wait(Silence("so"), pause) for pause in PAUSES_S] == pytest.approx([0.6, 0.85, 0, 0])


def test_a_question_makes_a_fragment_an_answer():
    assert MODEL.unfinished(Silence("My sister.", asked="Who did you go with?")) < MODEL.unfinished(
        Silence("My sister.", asked="That sounds nice.")
    )


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.text(), st.floats(0, 1), st.floats(0, 3), st.floats(0, 4))
def test_any_silence_gives_a_wait_within_bounds(text, end_probability, seconds, pause_s):
    heard = Silence(text, end_probability, silence(seconds), [pause_s], text)
    assert 0 <= MODEL.unfinished(heard) <= 1 and 0 <= MODEL.extra_wait(heard, pause_s) <= MAX_EXTRA_S


def test_a_hesitation_is_cut_off_unless_the_wait_outlasts_it():
    def turn(pause):
        return HeardTurn([(Silence("I went to the."), pause)], Silence("I went to the shop."))

    assert turn(1).is_cut_off(None, 0.7) and not turn(1).is_cut_off(MODEL, 0.7) and turn(2).is_cut_off(MODEL, 0.7)


def test_recognisers_and_transcribers_spell_alike():
    assert tokens("I\N{RIGHT SINGLE QUOTATION MARK}d like 12-ounce, th[e]- [noise] [laughter-tea]!") == (
        ["i'd", "like", "0", "ounce", "th", "tea"]
    )


def test_written_turns_mark_where_sentences_and_turns_end():
    words, labels = corpus.label_written(["Hi. Come in!", "..."])
    assert words == [NEW_TURN, "hi", "come", "in"]
    assert [label[:2] for label in labels[1:]] == [(1, 0), (0, 0), (1, 1)]


def test_a_backchannel_does_not_take_the_floor():
    first = Speech.of([0, 3], [2, 4], ["we went", "home"])
    second = Speech.of([2.2, 5], [2.5, 6], ["mm", "why"])
    sides = [Side(first, second, Speech.of([2.2], [2.5], ["mm"])), Side(second, first, NOTHING)]
    assert corpus.floor_stretches(sides) == [corpus.Stretch("we went", 1, False), corpus.Stretch("home", 1, True)]


def test_the_grammar_of_requests_expands_fully():
    turns = [turn for dialogue in corpus.request_dialogues(2000, Random(0)) for turn in dialogue]
    assert len(set(turns)) > 1000 and not any("{" in turn or not turn for turn in turns)


def test_a_bad_line_of_dialogue_is_named(tmp_path):
    (tmp_path / "talk.jsonl").write_text('{"turns": [{"text": "Hi"}]}\n\n{"turns": ["Hi"]}\n')
    with pytest.raises(UserError, match="line 3"):
        list(corpus.read_dialogues(tmp_path / "talk.jsonl"))


@pytest.mark.slow
def test_numpy_runs_the_network_as_torch_does():
    torch = pytest.importorskip("torch")
    from aizuchi.models.turn_end.network import Network
    from aizuchi.models.turn_end.text import SHAPES, word_ids

    torch.manual_seed(0)
    network, vocabulary = Network(torch.randn(SHAPES["embedding"]).numpy()), MODEL.text.arrays["vocabulary"]
    ids = word_ids([NEW_TURN, "we", "went", "zzyzx"], vocabulary)
    expected = network(torch.from_numpy(ids)[None])[0, -1].detach().numpy()
    assert np.allclose(network.export(vocabulary).logits("We went, zzyzx."), expected, atol=2e-3)
