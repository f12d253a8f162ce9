import numpy as np
import pytest
from made_up_talk import hum, silence

from aizuchi.models.audio import resample
from aizuchi.models.prosody import FEATURES, contour, heard_ending
from aizuchi.models.syllables import read_pauses
from aizuchi.models.tables import write_table


def named(features):
    return dict(zip(FEATURES, features, strict=True))


@pytest.mark.parametrize("hertz", [75, 110, 180, 260, 400])
def test_pitch_is_found_also_over_a_telephone(hertz):
    sound = hum([hertz], 0.5)
    for heard in (sound, resample(resample(sound, 16_000, 8_000), 8_000)):
        assert np.nanmedian(contour(heard).hertz) == pytest.approx(hertz, rel=0.02)


def test_noise_has_no_pitch():
    noise = np.random.default_rng(0).standard_normal(16_000).astype(np.float32)
    assert np.isnan(contour(noise).hertz).mean() > 0.95


def test_an_ending_is_measured_against_the_speaker_and_not_the_microphone():
    fall = np.array([1, 1, 1, 1, 0.8])
    low_and_quiet, high_and_loud = heard_ending(hum(110 * fall, 1.5) / 50), heard_ending(hum(220 * fall, 1.5))
    assert named(low_and_quiet)["final_pitch"] < -0.3
    assert low_and_quiet == pytest.approx(high_and_loud, abs=0.05)
    assert named(heard_ending(hum(150 / fall, 1.5)))["pitch_change"] > 0.2


def test_fading_lowers_the_final_intensity():
    sound = np.concatenate([hum([150], 1.5), hum([150], 0.4) / 3])
    assert named(heard_ending(sound))["final_intensity"] < -0.4


@pytest.mark.parametrize("sound", [silence(0), silence(0.052), silence(3), hum([150], 0.1)])
def test_too_little_voice_says_nothing(sound):
    assert not heard_ending(sound).any()


def test_a_table_of_syllables_gives_what_the_sound_would(tmp_path):
    pitches = [200, 200, 200, 200, 200, 160]
    rows = [("c", "A", "s", n * 0.2, n * 0.2 + 0.2, hertz, 60) for n, hertz in enumerate(pitches)]
    columns = ["conv", "speaker", "sent_id", "start", "end", "f0_hz", "amp_max"]
    write_table(tmp_path / "syllables.csv", columns, [*rows, ("c", "A", "s", 2.0, 2.2, "", "")])
    (pause,) = read_pauses(tmp_path / "syllables.csv")
    assert pause.start == pytest.approx(1.2)
    assert pause.prosody == pytest.approx(heard_ending(np.concatenate([hum([h], 0.2) for h in pitches])), abs=0.06)
