"""The checks that every adapter passes. They need no test framework; with pytest:

@pytest.mark.parametrize("check", CHECKS)
def test_conformance(check):
    asyncio.run(run_check(check, MyCounterpart()))

Each drives the adapter as a session does, through a `RobotLink`, and judges it by what reaches the other end.
"""

import asyncio
import itertools
import math
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import numpy as np

from aizuchi.robot_adapters.interface import (
    Audio,
    Express,
    Finished,
    Health,
    Look,
    Nod,
    Notify,
    Report,
    Robot,
    RobotError,
    Say,
    Stop,
)
from aizuchi.robot_adapters.link import RobotLink

PATIENCE_S = 10.0
RATE = 22_050
SHORT_S, LONG_S = 0.3, 60.0
STRAIGHT = 0.03
MARKUP = 'one ^pCall(A.b()) \\pau=9\\ $a=b <break time="9s"/> <set expression(sad)>\r\nplaymotion=nono\0 two'


@dataclass
class Body:
    """What the other end has done since it started."""

    spoken: list[str] = field(default_factory=list)
    """For each utterance that began: its text as received, or "" if it came as sound."""
    sound_s: float = 0.0
    """How much sound it has received."""
    speaking_until: float = 0.0
    """On `time.monotonic`."""
    nods: int = 0
    yaw: float = 0.0
    pitch: float = 0.0
    """As in `Look`."""
    valence: float = 0.0
    """Only its sign is judged."""

    @property
    def speaking(self) -> bool:
        return time.monotonic() < self.speaking_until


class Counterpart(ABC):
    """The robot's end: the maker's software, or a stand-in for it."""

    max_yaw = max_pitch = math.radians(40)
    markup = "^\\$<>\r\n\0"
    """The characters that must never reach it in a text."""
    can_be_lost = True
    """False if the adapter needs nothing at the other end in order to connect."""

    @abstractmethod
    def robot(self) -> Robot:
        """A new adapter, addressed to this counterpart."""

    @abstractmethod
    async def start(self) -> None:
        """Return once it is ready, at the same address each time."""

    @abstractmethod
    async def kill(self) -> None:
        """End it without a goodbye. It may be dead already."""

    @abstractmethod
    async def body(self) -> Body: ...


Check = Callable[[Counterpart], Awaitable[None]]


async def run_check(check: Check, counterpart: Counterpart) -> None:
    try:
        await counterpart.start()
        await check(counterpart)
    finally:
        await counterpart.kill()


async def until(counterpart: Counterpart, condition: Callable[[Body], object], failure: str) -> Body:
    deadline = time.monotonic() + PATIENCE_S
    while not condition(body := await counterpart.body()):
        _require(time.monotonic() < deadline, f"{failure}: {body}")
        await asyncio.sleep(0.01)
    return body


class Trial:
    """A link to the counterpart, with everything that it has reported."""

    def __init__(self, counterpart: Counterpart) -> None:
        self.reports: list[Report] = []
        self.link = RobotLink(counterpart.robot(), self.reports.append)
        self.can = self.link.robot.capabilities
        self.makes_sound = self.can.speech != "loudspeaker"
        self._ids = itertools.count(1)

    def say(self, seconds: float, text: str = "") -> Finished:
        """Returns the report that must end it."""
        tone = (0.1 * np.sin(np.arange(round(seconds * RATE)) / 10)).astype(np.float32)
        speech = Say(next(self._ids), text or " ".join(["la"] * round(4 * seconds)), tone, RATE, time.monotonic())
        self.link.send(speech)
        return Finished(speech.id)

    @property
    def health(self) -> list[bool]:
        return [report.ok for report in self.reports if isinstance(report, Health)]


@asynccontextmanager
async def trial_of(counterpart: Counterpart, health: tuple[bool, ...] = ()) -> AsyncIterator[Trial]:
    trial = Trial(counterpart)
    async with trial.link:
        yield trial
    _require(tuple(trial.health) == health, f"The connection came and went: {trial.reports[-20:]}")


async def speech_arrives_whole(counterpart: Counterpart) -> None:
    async with trial_of(counterpart) as trial:
        for count in (1, 2):
            end = trial.say(SHORT_S, text := f"la\u00e9\u3042 {count}, la.")
            if trial.makes_sound:
                await _until_spoken(counterpart, trial, end, count)
        body = await counterpart.body()
        if trial.can.speech == "text":
            _require(body.spoken[-1] == text, f"The text changed on the way: {body.spoken}")
        elif trial.can.speech == "audio":
            await until(counterpart, lambda body: abs(body.sound_s - 2 * SHORT_S) < 0.02, "The sound changed length")
        else:
            await asyncio.sleep(0.1)
            _require(not (await counterpart.body()).spoken, "It speaks as well as the loudspeaker")


async def stop_silences_and_speech_goes_on(counterpart: Counterpart) -> None:
    async with trial_of(counterpart) as trial:
        if not trial.makes_sound:
            return
        trial.say(LONG_S)
        await until(counterpart, lambda body: body.speaking, "It never speaks")
        trial.link.send(Stop())
        await until(counterpart, lambda body: not body.speaking, "It goes on after a stop")
        trial.say(LONG_S)
        await until(counterpart, lambda body: len(body.spoken) == 2, "It never speaks after a stop")
        trial.link.send(Stop())
        end = trial.say(LONG_S)
        await until(counterpart, lambda body: len(body.spoken) == 3, "It drops what follows a stop at once")
        await asyncio.sleep(0.1)
        _require(end not in trial.reports, "The end of the stopped sentence was taken for the next one's")
        await until(counterpart, lambda body: body.speaking, "The stop cut the next sentence")


async def text_is_never_markup(counterpart: Counterpart) -> None:
    async with trial_of(counterpart) as trial:
        trial.link.send(Notify({"type": "turn", "t": 0.0, "number": 1, "text": MARKUP, "start": 0.0, "end": 0.0}))
        if trial.can.speech == "text":
            trial.say(LONG_S, MARKUP)
            text = (await until(counterpart, lambda body: body.spoken, "It never speaks")).spoken[0]
            _require(not set(text) & set(counterpart.markup), f"Markup reached the robot: {text!r}")
            _require(text.startswith("one") and text.endswith("two"), f"Words were lost with the markup: {text!r}")


async def it_nods_and_shows_feeling(counterpart: Counterpart) -> None:
    async with trial_of(counterpart) as trial:
        trial.link.send(Nod())
        if trial.can.nod:
            await until(counterpart, lambda body: body.nods and abs(body.pitch) < STRAIGHT, "It does not nod")
        trial.link.send(Express(0.8, 0.2))
        if trial.can.expression:
            await until(counterpart, lambda body: body.valence > 0, "It does not look glad")
            trial.link.send(Express(-0.8, -0.2))
            await until(counterpart, lambda body: body.valence < 0, "It does not look sad")


async def gaze_has_our_directions_and_its_limits(counterpart: Counterpart) -> None:
    async with trial_of(counterpart) as trial:
        trial.link.send(Look(0.3, -0.1))
        if not trial.can.gaze:
            return
        await until(counterpart, lambda body: _facing(body, 0.3, -0.1), "It does not look left and up")
        trial.link.send(Look(-math.inf, 9.0))
        await until(counterpart, lambda body: body.yaw < -0.3 and body.pitch > 0.1, "It does not turn all the way")
        await asyncio.sleep(0.3)
        body = await counterpart.body()
        _require(-body.yaw <= counterpart.max_yaw and body.pitch <= counterpart.max_pitch, f"Past its limits: {body}")
        trial.link.send(Look(math.nan, math.nan))
        await until(counterpart, _facing, "NaN does not count as straight ahead")


async def its_microphone_is_heard(counterpart: Counterpart) -> None:
    async with trial_of(counterpart) as trial:
        if trial.can.microphone:
            await until(counterpart, lambda _: any(isinstance(r, Audio) for r in trial.reports), "It sends no sound")
            samples = next(report.samples for report in trial.reports if isinstance(report, Audio))
            _require(samples.dtype == np.float32 and samples.ndim == 1, "Audio is not mono float32")
            _require(0 < np.abs(samples).max() <= 1, "Audio is silent, or not within -1 and 1")


async def leaving_makes_it_silent_and_safe(counterpart: Counterpart) -> None:
    async with trial_of(counterpart) as trial:
        trial.link.send(Look(0.3, 0.1))
        trial.say(LONG_S)
        await until(counterpart, lambda body: body.speaking or not trial.makes_sound, "It never speaks")
        await until(counterpart, lambda body: body.yaw > 0.2 or not trial.can.gaze, "It never turns")
    await until(counterpart, lambda body: not body.speaking and _facing(body), "It was left speaking or turned away")


async def a_restart_loses_only_that_sentence(counterpart: Counterpart) -> None:
    if not counterpart.can_be_lost:
        return
    async with trial_of(counterpart, health=(False, True)) as trial:
        cut = trial.say(LONG_S)
        await until(counterpart, lambda body: body.speaking or not trial.makes_sound, "It never speaks")
        await counterpart.kill()
        await until(counterpart, lambda _: trial.health, "The loss goes unnoticed")
        await counterpart.start()
        await until(counterpart, lambda _: trial.health[-1], "It never reconnects")
        trial.link.send(Nod())
        await until(counterpart, lambda body: body.nods or not trial.can.nod, "It does not nod after a restart")
        if trial.makes_sound:
            _require(cut in trial.reports, "The cut sentence never finished")
            await _until_spoken(counterpart, trial, trial.say(SHORT_S), count=1)


async def an_absent_robot_is_named(counterpart: Counterpart) -> None:
    if not counterpart.can_be_lost:
        return
    await counterpart.kill()
    trial = Trial(counterpart)
    try:
        async with trial.link:
            raise AssertionError("It connects to nothing")
    except RobotError as error:
        _require(trial.link.robot.address in str(error), f"The message does not give the address: {error}")
        _require("\n" not in str(error), f"The message is not one line: {error}")


CHECKS: tuple[Check, ...] = (
    speech_arrives_whole,
    stop_silences_and_speech_goes_on,
    text_is_never_markup,
    it_nods_and_shows_feeling,
    gaze_has_our_directions_and_its_limits,
    its_microphone_is_heard,
    leaving_makes_it_silent_and_safe,
    a_restart_loses_only_that_sentence,
    an_absent_robot_is_named,
)


async def _until_spoken(counterpart: Counterpart, trial: Trial, end: Finished, count: int) -> None:
    await until(counterpart, lambda body: len(body.spoken) == count, f"Utterance {count} is not spoken once")
    await until(counterpart, lambda body: end in trial.reports and not body.speaking, "The speech never ends")


def _facing(body: Body, yaw: float = 0.0, pitch: float = 0.0) -> bool:
    return abs(body.yaw - yaw) < STRAIGHT and abs(body.pitch - pitch) < STRAIGHT


def _require(condition: object, failure: str) -> None:
    if not condition:
        raise AssertionError(failure)
