import asyncio
import socket

import pytest
from robot_stand_ins.counterparts import HOST, TESTS
from robot_stand_ins.furhat import FurhatStandIn

from aizuchi.robot_adapters.conformance import run_check, trial_of, until
from aizuchi.robot_adapters.interface import Express, Look, Nod, RobotError, Stop
from aizuchi.robot_adapters.link import RobotLink
from aizuchi.robot_adapters.registry import create_robot

MAKERS_PYTHON = TESTS.parent / ".venv-furhat/bin/python"
MAKERS_CLIENT = """
import asyncio, sys
from furhat_realtime_api import AsyncFurhatClient

async def main():
    furhat = AsyncFurhatClient("127.0.0.1", "secret")
    furhat.ws_url = furhat.ws_url.replace("9000", sys.argv[1])
    await furhat.connect()
    await furhat.request_attend_user()
    await furhat.request_voice_config(voice_id="Amy")
    await furhat.request_audio_start()
    await furhat.request_speak_text("Hello.", wait=True)
    await furhat.request_speak_audio_start(lipsync=True)
    await furhat.request_speak_audio_data("AAAA")
    await furhat.request_speak_audio_end()
    await furhat.request_speak_stop()
    await furhat.request_gesture_start("Nod")
    await furhat.request_face_headpose(0.0, 0.0, 0.0, relative=True)
    await furhat.request_face_params({"CHEEK_SQUINT_LEFT": 0.0, "BROW_INNER_UP": 0.0})
    await furhat.request_face_reset()
    await furhat.request_audio_stop()
    await furhat.disconnect()

asyncio.run(main())
"""


def comparable(requests):
    """Of the fields that are ours to choose, only the type counts."""
    free = ("request_id", "audio", "params")
    return {
        frozenset((name, type(value) if name in free else value) for name, value in request.items())
        for request in requests
    }


@pytest.mark.slow
@pytest.mark.skipif(not MAKERS_PYTHON.exists(), reason=".venv-furhat is missing: run `make counterparts`")
async def test_our_requests_are_those_of_the_makers_client():
    async def check(furhat):
        client = await asyncio.create_subprocess_exec(MAKERS_PYTHON, "-c", MAKERS_CLIENT, str(furhat.port))
        assert await client.wait() == 0
        makers, furhat.requests = furhat.requests, []
        for speech in ("audio", "text"):
            furhat.options["speech"] = speech
            async with trial_of(furhat) as trial:
                end = trial.say(0.1, "Hello.")
                await until(furhat, lambda _, end=end, trial=trial: end in trial.reports, "It never ends")
                for command in (Stop(), Nod(), Look(), Express()):
                    trial.link.send(command)
                await asyncio.sleep(0.1)
        assert comparable(furhat.requests) == comparable(makers)

    furhat = FurhatStandIn(key="secret", voice="Amy")
    furhat.key = "secret"
    await run_check(check, furhat)


async def test_a_stop_does_not_queue_behind_a_long_sentence():
    async def check(furhat):
        async with trial_of(furhat) as trial:
            trial.say(60)
            await until(furhat, lambda body: body.sound_s > 1.15, "It never speaks")
            trial.link.send(Stop())
            body = await until(furhat, lambda body: not body.speaking, "It talks on")
            assert body.sound_s < 20
            assert [request["type"] for request in furhat.requests[-2:]] == [
                "request.speak.audio.end",
                "request.speak.stop",
            ]

    await run_check(check, FurhatStandIn())


async def test_a_refused_key_is_named_and_not_shown():
    async def check(furhat):
        with pytest.raises(RobotError, match=r"refuses access\. Set robot\.options\.key") as refusal:
            async with trial_of(furhat):
                pass
        assert "guess" not in str(refusal.value)

    await run_check(check, FurhatStandIn(key="guess"))


@pytest.mark.parametrize("name", ["furhat", "reachy"])
async def test_a_port_that_accepts_and_never_answers_is_named(name, monkeypatch):
    monkeypatch.setattr("aizuchi.robot_adapters.link.CONNECT_S", 0.1)
    with socket.create_server((HOST, 0)) as mute, pytest.raises(RobotError, match=f"{name} at .*does not answer"):
        async with RobotLink(create_robot(f"{name}:{HOST}:{mute.getsockname()[1]}"), print):
            pass
