import shutil

import numpy as np
import pytest

from aizuchi.models.character.model import SHIPPED
from aizuchi.models.errors import UserError
from aizuchi.runtime.character import CharacterSettings, controls_for, load_character, pause_ms, speed

RANGE = (700, 3000)


def controls(seed=0, **settings):
    return controls_for(CharacterSettings(**settings), seed, RANGE)


def written(tmp_path, text):
    (tmp_path / "mine.yaml").write_text(text)
    return load_character(tmp_path / "mine.yaml")


@pytest.mark.parametrize("model", ["five", "four"])
def test_traits_are_heard_whatever_the_seed(model):
    for seed in range(100):
        characters = ("1,0,0", "0,0,1", "0.5,1,0.5", "0.5,0,0.5")
        bold, formal, shaky, calm = (controls(seed, traits=traits, model=model) for traits in characters)
        assert pause_ms(formal.switching_pause, RANGE) - pause_ms(bold.switching_pause, RANGE) >= 600
        assert bold.utterance_amount - formal.utterance_amount >= 0.25
        assert shaky.filler - calm.filler >= 0.15
        assert bold.speech_rate > formal.speech_rate if model == "five" else speed(bold.speech_rate) == 1


def test_extroversion_alone_moves_three_behaviours():
    quiet, lively = controls(traits="0,0.5,0.5"), controls(traits="1,0.5,0.5")
    assert lively.utterance_amount > quiet.utterance_amount
    assert lively.backchannel > quiet.backchannel
    assert lively.switching_pause < quiet.switching_pause


def test_the_seed_draws_the_latent_unless_it_is_pinned():
    assert controls(1) == controls(1) != controls(2)
    assert controls(1, latent=[1] * 8) == controls(2, latent=[1] * 8) != controls(1, latent=[0] * 8)


def test_shipped_characters_are_those_of_table_6_and_two_more():
    table_6 = [load_character(name).traits for name in ("Polite", "extrovert", "baseline")]
    assert table_6 == [(0.5, 0, 1), (1, 0, 0), (0.5, 0, 0.5)]
    usual, listener, nervous = (
        controls_for(load_character(name), 0, RANGE) for name in ("baseline", "listener", "nervous")
    )
    assert listener.backchannel > usual.backchannel and listener.utterance_amount < usual.utterance_amount
    assert nervous.filler > usual.filler + 0.3


@pytest.mark.parametrize(
    "traits", ["[1, 0, 0.5]", "1, 0, 0.5", "{Extroversion: 1}", "{extroversion: '1,0', politeness: '0,5'}"]
)
def test_traits_as_people_type_them(tmp_path, traits):
    assert written(tmp_path, f"traits: {traits}").traits == (1, 0, 0.5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("traits: {polite: 1}", "did you mean 'politeness'"),
        ("traits: [1, 0]", "three numbers"),
        ("model: four\ntraits: [1, 0, 7]", "line 2"),
        ("traits: [1, 0, 0]\nlatent: [0]", "8 items"),
    ],
)
def test_faults_are_named(tmp_path, text, cause):
    with pytest.raises(UserError, match=cause):
        written(tmp_path, text)


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(UserError, match="did you mean 'extrovert'"):
        load_character("extravert")


def test_weights_are_found_beside_the_character(tmp_path):
    shutil.copytree(SHIPPED, tmp_path / "ours")
    assert controls_for(written(tmp_path, "weights: ours"), 0, RANGE) == controls()


@pytest.mark.parametrize(("limits", "kept"), [((700, 3000), 900), ((200, 1000), 900), ((1000, 1000), 1000)])
def test_a_fixed_pause_is_kept_as_far_as_the_range_allows(limits, kept):
    character = CharacterSettings(behaviours={"pause_ms": 900})
    assert pause_ms(controls_for(character, 0, limits).switching_pause, limits) == pytest.approx(kept)


def test_speed_rises_with_the_rate_within_natural_bounds():
    speeds = [speed(rate) for rate in np.linspace(0, 1, 11)]
    assert speeds == sorted(speeds)
    assert (speeds[0], speeds[5], speeds[-1]) == (0.75, 1, 1.35)
