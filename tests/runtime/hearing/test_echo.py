import numpy as np
import pytest

from aizuchi.models.audio import FRAME, FRAME_S, RATE, resample
from aizuchi.runtime.floor.messages import SpeechStarted
from aizuchi.runtime.hearing.ear import Ear
from aizuchi.runtime.hearing.echo import EchoFilter
from aizuchi.runtime.speaking.voice import synthesise

BREAKS_IN_S = 5.0


@pytest.mark.parametrize("echo_db", [-120, -6])
def test_the_robot_is_not_heard_and_the_person_over_it_is(speech_models, visitor_says, echo_db):
    text = "Our laboratory studies how people and robots take turns, and we record many hours of their talk."
    sound = synthesise(speech_models[1], text, speed=0.9)
    played = np.resize(resample(sound.samples, sound.rate), 6 * RATE)
    random = np.random.default_rng(0)
    room = np.r_[np.zeros(800), 12, random.normal(size=6000) * np.exp(-np.arange(6000) / 1300)]
    heard = np.convolve(played, room / np.linalg.norm(room))[: len(played)] * 10 ** (echo_db / 20)
    heard += random.normal(0, 3e-4, len(heard))
    heard[round(BREAKS_IN_S * RATE) :] += visitor_says("Nobody told me about the meeting on Friday.")[:RATE]

    echo, ear, noticed = EchoFilter(), Ear(), []
    for index, (near, far) in enumerate(
        zip(heard.astype(np.float32).reshape(-1, FRAME), played.reshape(-1, FRAME), strict=True), 1
    ):
        if isinstance(ear.hear(echo.clean(near, far), index * FRAME_S, robot_audible=True), SpeechStarted):
            noticed.append(index * FRAME_S)
    assert BREAKS_IN_S < noticed[0] < BREAKS_IN_S + 0.25
