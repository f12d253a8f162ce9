from types import SimpleNamespace

import numpy as np
import soundfile

from aizuchi.models.audio import RATE
from aizuchi.models.character.behaviours import measure
from aizuchi.models.character.stretches import Lexicon
from aizuchi.tools.analyze import audio


def test_each_channel_is_one_speaker_although_the_other_leaks_into_it(tmp_path, monkeypatch):
    """Bursts of noise stand in for speech, so the voice detector and the recogniser are stand-ins too."""
    spans = {0: [(0, 2), (3, 5)], 1: [(2.25, 2.75), (6, 9)]}
    sound = np.zeros((10 * RATE, 2))
    for channel, (start, end) in ((side, span) for side in spans for span in spans[side]):
        burst = np.random.default_rng(0).normal(0, 0.1, int((end - start) * RATE))
        sound[int(start * RATE) : int(end * RATE)] = np.outer(burst, np.roll([1, 0.1], channel))
    soundfile.write(tmp_path / "call.wav", sound, RATE)
    monkeypatch.setattr(audio, "speech_spans", lambda _: sorted(spans[0] + spans[1]))
    recogniser = SimpleNamespace(transcribe=lambda piece: SimpleNamespace(text="word " * (len(piece) // RATE)))

    tallies = measure(audio.heard_talk(tmp_path / "call.wav", Lexicon(*[frozenset()] * 3), recogniser))
    assert (tallies["left"].speech_s, tallies["right"].speech_s) == (4, 3.5)
    assert (tallies["right"].backchannels, tallies["right"].pause_ms, tallies["right"].words) == (1, 1000, 3)
