import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from aizuchi.robot_adapters.interface import Say
from aizuchi.robot_adapters.pcm import from_pcm, to_pcm
from aizuchi.robot_adapters.safety import plain_text


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(st.sampled_from("<>\\^$#\n\r\0\x85\u2028\ud800\uff1c\uff3e a\u00e9")))
def test_no_text_keeps_markup_or_a_line_break(text):
    assert set(plain_text(text)) <= set(" a\u00e9")


def test_ordinary_text_is_untouched():
    text = "It's 5 o'clock, \"Zo\u00eb\" & co. (really): \u3046\u3093\u3002"
    assert plain_text(text) == text


def test_samples_beyond_full_scale_clip_and_do_not_wrap():
    speech = Say(1, "", np.array([0.5, 3, -3, np.nan], np.float32), 8000, 0)
    audio = from_pcm(to_pcm(speech, 8000, channels=2) + b"\1", 8000)
    np.testing.assert_allclose(audio.samples, [0.5, 0.5, 1, 1, -1, -1, 0, 0], atol=1e-3)
