import asyncio
import time
from contextlib import asynccontextmanager

import aiohttp
import numpy as np
import pytest
from sample_visit import RATE, tone

from aizuchi.robot_adapters.interface import Audio, Finished, Look, Notify, RobotError, Say, Started, Stop, Typed
from aizuchi.robot_adapters.link import RobotLink
from aizuchi.robot_adapters.registry import create_robot


@asynccontextmanager
async def simulator(**options):
    reports = asyncio.Queue()
    link = RobotLink(create_robot("simulator:0", options), reports.put_nowait)
    async with asyncio.timeout(20), aiohttp.ClientSession() as client, link:
        yield link, lambda: client.ws_connect(link.robot.url + "socket"), reports.get


async def next_of(tab, kind):
    while (message := await tab.receive_json())["type"] != kind:
        pass
    return message


def speech(seconds=0.1):
    return Say(1, "Hello.", tone(200, seconds), RATE, time.monotonic())


async def test_by_default_the_page_gets_lips_for_the_sessions_own_sound():
    async with simulator() as (link, open_tab, report), open_tab() as tab:
        assert link.robot.capabilities.speech == "loudspeaker"
        link.send(said := speech())
        message = await next_of(tab, "say")
        assert (message["start"], message["text"], len(message["frames"])) == (said.start, "Hello.", 10)
        await tab.send_json({"type": "typed", "text": 5})
        await tab.send_json({"type": "typed", "text": " Hi "})
        assert await report() == Typed("Hi")


async def test_a_page_that_opens_late_learns_of_the_recording_and_the_pose_but_not_what_was_said():
    async with simulator() as (link, open_tab, _), open_tab() as first:
        link.send(Notify({"type": "status", "recording": True}))
        link.send(Notify({"type": "turn", "text": "private"}))
        link.send(Look(0.3))
        await next_of(first, "look")
        async with open_tab() as late:
            told = [await late.receive_json() for _ in range(3)]
    assert [message["type"] for message in told] == ["setup", "status", "look"]


async def test_only_the_last_tab_to_be_ready_is_heard():
    async with simulator(microphone="Browser") as (_, open_tab, report), open_tab() as old, open_tab() as new:
        for tab, value in ((old, 1000), (new, 16384)):
            await tab.send_json({"type": "sound_ready"})
            await tab.send_bytes(np.full(4, value, "<i2").tobytes())
            audio = await report()
        assert isinstance(audio, Audio) and audio.samples.tolist() == [0.5] * 4
        await old.send_bytes(bytes(8))
        await old.send_json({"type": "typed", "text": "Hi"})
        assert await report() == Typed("Hi")
        await new.close()
        await asyncio.sleep(0.05)
        await old.send_bytes(bytes(8))
        assert isinstance(await report(), Audio)


async def test_a_late_robot_starts_late_and_says_so():
    async with simulator(late_ms=200) as (link, _, report):
        link.send(speech(2))
        assert await report() == Started(1)
        assert link.latency_s > 0.3
        link.send(Stop())
        assert await report() == Finished(1)


async def test_a_text_only_robot_takes_its_own_time():
    async with simulator(text_only=True) as (link, open_tab, report), open_tab() as tab:
        assert link.robot.capabilities.speech == "text"
        link.send(speech(0.3))
        assert len((await next_of(tab, "say"))["frames"]) > 32
        assert [await report(), await report()] == [Started(1), Finished(1)]


async def test_a_dropped_connection_comes_back_at_the_same_address():
    async with simulator(drop_every_s=0.2) as (link, _, report):
        url = link.robot.url
        assert [(await report()).ok for _ in range(4)] == [False, True, False, True]
        assert link.robot.url == url


@pytest.mark.parametrize(
    ("spec", "options", "cause"),
    [
        ("simulator", {"microphon": "browser"}, "options are microphone"),
        ("simulator", {"late_ms": -1}, "late_ms"),
        ("simulator:there", {}, "HOST:PORT"),
    ],
)
def test_bad_options_are_named(spec, options, cause):
    with pytest.raises(RobotError, match=cause):
        create_robot(spec, options)
