from random import Random

import numpy as np
import pytest
from made_up_talk import hum, silence

from aizuchi.models.backchannel import BackchannelPredictor, ticks
from aizuchi.models.backchannel.corpus import NOTHING, Side
from aizuchi.models.backchannel.regression import Weights
from aizuchi.models.logistic import sigmoid
from aizuchi.models.transcripts import Speech

ENDINGS = ["so we sold the house", "it was really hard for me", "and then the", "i think that", "she is ten years old"]


def hear(predictor, samples, speaking):
    for frame in samples.reshape(-1, 160):
        predictor.hear(frame, speaking)


def pause_after(predictor, text, seconds=3.0):
    hear(predictor, silence(seconds), True)
    predictor.words(text)
    hear(predictor, silence(0.3), False)
    return predictor.probability()


def test_it_speaks_only_in_a_pause():
    predictor = BackchannelPredictor()
    assert predictor.probability() == 0
    hear(predictor, hum([150], 2), True)
    assert predictor.probability() == 0
    hear(predictor, silence(0.3), False)
    assert 0 < predictor.probability() < 1
    hear(predictor, silence(1), False)
    assert predictor.probability() == 0


def test_a_finished_thought_invites_more_than_a_search_for_words():
    finished = pause_after(BackchannelPredictor(), "So we had to sell the house.")
    assert finished > 2 * pause_after(BackchannelPredictor(), "So we had to sell the")


@pytest.mark.parametrize("backchannel", [True, False])
def test_it_holds_back_just_after_its_own_voice(backchannel):
    predictor = BackchannelPredictor()
    before = pause_after(predictor, ENDINGS[0])
    predictor.robot_spoke(2.4, 2.8, backchannel)
    assert predictor.probability() < before / 3


@pytest.mark.parametrize("endings", [ENDINGS, ENDINGS[:2]], ids=["mixed", "all inviting"])
@pytest.mark.parametrize("longest_phrase_s", [1.5, 6])
@pytest.mark.parametrize(("amount", "least", "most"), [(0, 0, 0), (0.2, 0.1, 0.3), (0.5, 0.4, 0.6), (1, 1, 1)])
def test_the_amount_is_the_share_of_pauses_whoever_talks(endings, longest_phrase_s, amount, least, most):
    predictor, random, given = BackchannelPredictor(), Random(0), []
    for _ in range(20):
        hear(predictor, silence(round(random.uniform(1, longest_phrase_s), 2)), True)
        predictor.words(random.choice(endings))
        fired = False
        for tick in range(1, 5):
            hear(predictor, silence(0.1), False)
            fired |= tick > 1 and predictor.probability() >= predictor.threshold(amount)
        given.append(fired)
    assert least <= np.mean(given) <= most


def test_nothing_of_one_visitor_reaches_the_next():
    used, fresh = BackchannelPredictor(), BackchannelPredictor()
    for text in ENDINGS:
        pause_after(used, text)
    used.reset()
    hear(used, silence(60), False)
    assert used.threshold(0.5) == fresh.threshold(0.5)
    assert pause_after(used, "") == pytest.approx(pause_after(fresh, ""))


def test_a_session_and_training_see_the_same_features():
    voice = hum([150, 170, 120], 2)
    samples = np.concatenate([silence(1), voice, silence(0.6), voice, silence(1)])
    person, listener = Speech.of([1, 3.6], [3, 5.6], ["we sold it", "last year"]), Speech.of([0], [0.7], ["why"])
    replayed = ticks.replay([[Side(person, listener, Speech.of([6], [6.3], [""]), samples)]])
    weights, predictor = Weights.load(), BackchannelPredictor()
    predictor.robot_spoke(0, 0.7, False)
    for frame in samples[: 6 * 16_000].reshape(-1, 160):
        predictor.hear(frame, bool(frame.any()))
    predictor.words("We sold it, last year.")
    trained = sigmoid(replayed.timing_logits(weights).sum(axis=1) + replayed.other_logits(weights))
    assert replayed.time[-1] == pytest.approx(6) and replayed.prosody[-1].any()
    assert predictor.probability() == pytest.approx(trained[-1], rel=1e-4)


def test_nothing_later_changes_a_tick():
    def first_pause(next_start, next_word, onset):
        person = Speech.of([0, next_start], [2, 5], ["we sold it", next_word])
        backchannel = Speech.of([onset], [onset + 0.3], ["mm"])
        replayed = ticks.replay([[Side(person, backchannel, backchannel), Side(NOTHING, person, NOTHING)]])
        return replayed.timing[:3].tolist(), replayed.words[:3].indices.tolist()

    assert first_pause(2.5, "yesterday", 2.05) == first_pause(4, "never", 9)
