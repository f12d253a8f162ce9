import asyncio
import math
import time
from contextlib import asynccontextmanager

import numpy as np
import pytest

from aizuchi.robot_adapters import link as link_module
from aizuchi.robot_adapters.interface import (
    Capabilities,
    Express,
    Finished,
    Health,
    Look,
    Nod,
    Notify,
    Robot,
    RobotError,
    Say,
    Started,
    Stop,
)
from aizuchi.robot_adapters.link import RobotLink


class Puppet(Robot):
    """Notes each call. Those named in `stuck` never return, and those in `failing` raise."""

    def __init__(self, speech="text", latency_s=0.0, **options):
        super().__init__("here", options)
        self.can = Capabilities(speech, latency_s=latency_s)
        self.calls, self.stuck, self.failing = [], set(), {}

    @property
    def capabilities(self):
        return self.can

    async def _do(self, name, argument=None):
        self.calls.append((name, argument))
        if name in self.failing:
            raise self.failing[name]
        if name in self.stuck:
            await asyncio.Event().wait()

    def connect(self):
        return self._do("connect")

    def say(self, speech):
        self.said_at = time.monotonic()
        return self._do("say", speech.id)

    def stop(self):
        return self._do("stop")

    def nod(self, nod):
        return self._do("nod", nod)

    def look(self, look):
        return self._do("look", look)

    def express(self, expression):
        return self._do("express", expression)

    def notify(self, event):
        return self._do("notify", event["t"])

    def close(self):
        return self._do("close")

    def given(self, name):
        return [argument for called, argument in self.calls if called == name]


@asynccontextmanager
async def linked(robot):
    reports = []
    async with RobotLink(robot, reports.append) as link:
        yield link, reports


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():
            await asyncio.sleep(0.002)


def say(number, seconds=1.0, after_s=0.0):
    return Say(number, "Hello.", np.zeros(round(seconds * 1000), np.float32), 1000, time.monotonic() + after_s)


async def test_speech_is_held_until_its_start_less_the_latency():
    async with linked(robot := Puppet("audio", latency_ms=5000)) as (link, _):
        link.send(speech := say(1, after_s=5.1))
        await until(lambda: robot.given("say"))
    assert speech.start - 5.001 <= robot.said_at < speech.start


async def test_a_loudspeaker_robot_gets_speech_at_once_and_owes_no_report():
    async with linked(robot := Puppet("loudspeaker")) as (link, reports):
        link.send(say(1, after_s=60))
        await until(lambda: robot.given("say"))
        link.send(Stop())
    assert not reports


async def test_latency_is_declared_then_measured_unless_configured():
    for options, settled in (({}, lambda s: 0.05 <= s < 4), ({"latency_ms": "0"}, lambda s: s == 0)):
        async with linked(robot := Puppet(latency_s=4.0, **options)) as (link, reports):
            assert link.latency_s == (0 if options else 4.0)
            link.send(say(1))
            await until(lambda robot=robot: robot.given("say"))
            await asyncio.sleep(0.05)
            for report in (Started(1), Started(1), Started(7)):
                robot.report(report)
            assert settled(link.latency_s) and reports == [Started(1)]


@pytest.mark.parametrize("latency_ms", [-1, 5001, "soon", math.nan, []])
def test_a_senseless_latency_is_refused(latency_ms):
    with pytest.raises(RobotError, match="from 0 to 5000"):
        RobotLink(Puppet(latency_ms=latency_ms), print)


async def test_stop_overtakes_speech_that_is_stuck_or_waiting():
    async with linked(robot := Puppet()) as (link, reports):
        robot.stuck.add("say")
        link.send(say(1))
        link.send(say(2))
        await until(lambda: robot.given("say"))
        link.send(Stop())
        assert not reports
        link.send(say(3))
        await until(lambda: 3 in robot.given("say"))
        assert robot.calls[1:] == [("say", 1), ("stop", None), ("say", 3)]
        assert reports == [Finished(1), Finished(2)]


@pytest.mark.parametrize("speech", ["audio", "text"])
async def test_speech_finishes_once_whether_the_robot_says_so_twice_or_never(speech, monkeypatch):
    monkeypatch.setattr(link_module, "OWN_VOICE_GRACE_S", 0.01)
    async with linked(robot := Puppet(speech)) as (link, reports):
        link.send(say(1, 60))
        await until(lambda: robot.given("say"))
        robot.report(Finished(1))
        robot.report(Finished(1))
        link.send(say(2, 0.01))
        await until(lambda: Finished(2) in reports)
        robot.report(Finished(2))
        link.send(say(3, after_s=60))
    assert reports == [Finished(1), Finished(2), Finished(3)]


async def test_a_stuck_gesture_delays_no_speech_and_its_queue_stays_short():
    async with linked(robot := Puppet()) as (link, reports):
        robot.stuck |= {"nod", "notify"}
        for number in range(10_000):
            link.send(Nod())
            link.send(Look(number / 10_000))
            link.send(Notify({"t": number}))
        link.send(say(1))
        await until(lambda: robot.given("say") and robot.given("notify"))
        assert robot.given("look") == [Look(0.9999)]
        assert robot.given("notify") == [10_000 - link_module.MAX_WAITING_EVENTS]
        assert not reports


async def test_a_flood_of_speech_is_dropped_and_still_finishes():
    async with linked(Puppet()) as (link, reports):
        for number in range(100):
            link.send(say(number, after_s=60))
        await until(lambda: len(reports) == 100 - link_module.MAX_OPEN_SPEECH)
    assert sorted(report.id for report in reports) == list(range(100))


async def test_numbers_out_of_range_never_reach_an_adapter():
    async with linked(robot := Puppet()) as (link, _):
        for command in (Nod(-3), Look(math.inf, math.nan), Express(7, -7)):
            link.send(command)
        await until(lambda: len(robot.calls) == 4)
        assert [argument for _, argument in robot.calls[1:]] == [Nod(0), Look(1.5, 0), Express(1, -1)]


async def test_a_gesture_that_raises_is_logged_once_and_cuts_no_speech(caplog):
    async with linked(robot := Puppet()) as (link, reports):
        robot.failing["nod"] = ValueError("no neck")
        for count in (1, 2):
            link.send(Nod())
            await until(lambda count=count: len(robot.given("nod")) == count)
    assert not reports and caplog.text.count("no neck") == 1


async def test_after_an_outage_the_posture_and_a_fresh_sentence_come_back_but_no_stale_speech():
    async with linked(robot := Puppet()) as (link, reports):
        link.send(say(1))
        await until(lambda: robot.given("say"))
        robot.failing["connect"] = ConnectionRefusedError()
        robot.report(Health(False, "unplugged"))
        for command in (Look(0.2), Nod(), say(2, 0.3, after_s=-0.45), say(3, after_s=-5), say(4)):
            link.send(command)
        await until(lambda: Finished(3) in reports and len(robot.given("connect")) > 2)
        robot.failing.clear()
        await until(lambda: 4 in robot.given("say") and robot.given("look"))
        assert robot.given("say") == [1, 4] and robot.given("look") == [Look(0.2)] and not robot.given("nod")
        assert robot.calls[robot.calls.index(("stop", None)) - 1] == ("connect", None)
        assert reports == [
            Health(False, "Lost puppet at here: unplugged. Reconnecting."),
            *map(Finished, (1, 2, 3)),
            Health(True, "Reconnected to puppet at here."),
        ]


async def test_a_sentence_that_finds_the_robot_gone_is_said_when_it_is_back():
    async with linked(robot := Puppet()) as (link, reports):
        robot.failing["say"] = BrokenPipeError()
        link.send(say(1))
        await until(lambda: reports)
        robot.failing.clear()
        await until(lambda: robot.given("say") == [1, 1])
        assert Finished(1) not in reports


async def test_a_robot_that_hangs_is_named_and_let_go(monkeypatch):
    monkeypatch.setattr(link_module, "CONNECT_S", 0.01)
    (robot := Puppet()).stuck |= {"connect", "close"}
    with pytest.raises(RobotError, match=r"^Cannot reach puppet at here: it does not answer\. Check"):
        async with linked(robot):
            pass
    assert robot.given("close")


async def test_an_error_in_the_session_still_stops_centres_and_closes_a_hanging_robot():
    (robot := Puppet()).stuck |= {"stop", "close"}
    with pytest.raises(KeyError):
        async with linked(robot):
            raise KeyError
    assert robot.calls[1:] == [("stop", None), ("look", Look()), ("close", None)]
