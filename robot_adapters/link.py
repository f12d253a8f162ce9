"""Stands between the session and an adapter, so that a slow, lost or restarted robot never holds the session up.

Speech, nods, gaze, expression and events each travel in a lane of their own. Every `Say` to a robot that makes the
sound is "open" from `send` until its one `Finished`, whether it was spoken, stopped, dropped or never answered.
"""

import asyncio
import logging
import statistics
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from aizuchi.robot_adapters.interface import (
    Command,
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
    Started,
    Stop,
    cause_of,
)
from aizuchi.robot_adapters.lane import Lane
from aizuchi.robot_adapters.safety import clamp, positive

# ROS 2's discovery may have to wait for an announcement that comes every 3 s.
CONNECT_S = 3.5
SETTLE_S, DELIVER_S = 0.2, 0.02
CLOSE_S, CLOSE_UNCONNECTED_S = 0.75, 0.3
ORDER_S = 3.0
FIRST_RETRY_S, LAST_RETRY_S = 0.1, 2.0
MAX_LATENCY_S = 5.0
MAX_ANGLE = 1.5
MAX_OPEN_SPEECH = 8
MAX_WAITING_EVENTS = 256
# A sentence is worth saying after a short outage. A murmur is only right in its moment.
STALE_SENTENCE_S, STALE_MURMUR_S, LONGEST_MURMUR_S = 4.0, 0.5, 0.7
# A robot's own voice may be much slower than ours before we take it to be stuck.
OWN_VOICE_SLOWNESS, OWN_VOICE_GRACE_S = 2.0, 2.0

log = logging.getLogger(__name__)


@dataclass
class _OpenSpeech:
    duration: float
    sent: float | None = None
    started: bool = False
    deadline: asyncio.TimerHandle | None = None


class RobotLink:
    """Entering connects or raises `RobotError`. Leaving makes the robot silent and safe."""

    def __init__(self, robot: Robot, report: Callable[[Report], None] = lambda report: None) -> None:
        self.robot = robot
        self.report = report
        self._configured_latency_s = _configured_latency_s(robot)
        self._latencies: deque[float] = deque(maxlen=5)
        self._open: dict[int, _OpenSpeech] = {}
        self._speech = Lane(MAX_OPEN_SPEECH + 1)
        self._lanes: dict[type, Lane] = {Nod: Lane(1), Look: Lane(1), Express: Lane(1)}
        self._lanes[Notify] = Lane(MAX_WAITING_EVENTS)
        self._posture: dict[type, Look | Express] = {}
        self._up = asyncio.Event()
        self._lost_at = 0.0
        self._reconnecting: asyncio.Task[None] | None = None
        self._failing: set[type] = set()
        robot.report = self._hear

    @property
    def connected(self) -> bool:
        return self._up.is_set()

    @property
    def latency_s(self) -> float:
        """From sending speech to its first sound: as configured, else as measured, else as the adapter declares."""
        if self._configured_latency_s is not None:
            return self._configured_latency_s
        return statistics.median_low(self._latencies) if self._latencies else self.robot.capabilities.latency_s

    async def __aenter__(self) -> Self:
        try:
            await self._connect()
        except BaseException:
            await self._close(CLOSE_UNCONNECTED_S)
            raise
        return self

    async def __aexit__(self, *error: object) -> None:
        was_connected = self.connected
        self._abandon()
        self._speech.clear()
        self._finish(*self._open)
        if self._reconnecting:
            self._reconnecting.cancel()
        try:
            await (self._settle() if was_connected else asyncio.sleep(0))
        finally:
            await self._close()

    def send(self, command: Command) -> None:
        """Never blocks, and never calls `report` before it returns."""
        if isinstance(command, Say):
            self._queue_speech(command)
        elif isinstance(command, Stop):
            self._stop()
        else:
            if isinstance(command, Look | Express):
                self._posture[type(command)] = command
            if self.connected:
                self._lanes[type(command)].put(lambda: self._show(command))

    def _queue_speech(self, speech: Say) -> None:
        if self.robot.capabilities.speech == "loudspeaker":
            if self.connected:
                self._speech.put(lambda: self._order(self.robot.say(speech)))
        elif len(self._open) < MAX_OPEN_SPEECH:
            self._open[speech.id] = _OpenSpeech(speech.duration)
            self._speech.put(lambda: self._speak(speech))
        else:
            asyncio.get_running_loop().call_soon(self.report, Finished(speech.id))

    def _stop(self) -> None:
        self._speech.clear()
        self._finish(*self._open)
        if self.connected:
            self._speech.put(lambda: self._order(self.robot.stop()))

    async def _speak(self, speech: Say) -> None:
        await asyncio.sleep(speech.start - self.latency_s - time.monotonic())
        # The first attempt may be what shows that the robot has gone.
        for _ in range(2):
            if not await self._up_in_time_for(speech) or not (state := self._open.get(speech.id)) or state.started:
                break
            state.sent = time.monotonic()
            if await self._order(self.robot.say(speech)):
                self._await_end(speech.id)
                return
        self._finish(speech.id)

    async def _up_in_time_for(self, speech: Say) -> bool:
        stale = speech.start + (STALE_SENTENCE_S if speech.duration > LONGEST_MURMUR_S else STALE_MURMUR_S)
        with suppress(TimeoutError):
            async with asyncio.timeout(min(stale, self._lost_at + STALE_SENTENCE_S) - time.monotonic()):
                await self._up.wait()
        return self.connected and time.monotonic() <= stale

    def _await_end(self, speech_id: int) -> None:
        if not (state := self._open.get(speech_id)):
            return
        if state.deadline:
            state.deadline.cancel()
        loop = asyncio.get_running_loop()
        to_start = 0.0 if state.started else self.latency_s
        if self.robot.capabilities.speech == "audio":
            state.deadline = loop.call_later(to_start + state.duration, self._finish, speech_id)
        else:
            longest = OWN_VOICE_SLOWNESS * state.duration + OWN_VOICE_GRACE_S
            state.deadline = loop.call_later(to_start + longest, self._stop)

    def _finish(self, *ids: int) -> None:
        for speech_id in ids:
            if state := self._open.pop(speech_id, None):
                if state.deadline:
                    state.deadline.cancel()
                asyncio.get_running_loop().call_soon(self.report, Finished(speech_id))

    async def _order(self, order: Awaitable[None]) -> bool:
        """A robot that cannot start or stop speaking is as good as lost."""
        try:
            async with asyncio.timeout(ORDER_S):
                await order
        except Exception as error:
            self._lose(cause_of(error))
            return False
        return True

    async def _show(self, command: Nod | Look | Express | Notify) -> None:
        """A gesture that fails is not worth a reconnection, which would cut the speech."""
        try:
            async with asyncio.timeout(ORDER_S):
                match command:
                    case Nod(depth):
                        await self.robot.nod(Nod(positive(depth)))
                    case Look(yaw, pitch):
                        await self.robot.look(Look(clamp(yaw, MAX_ANGLE), clamp(pitch, MAX_ANGLE)))
                    case Express(valence, arousal):
                        await self.robot.express(Express(clamp(valence), clamp(arousal)))
                    case Notify():
                        await self.robot.notify(command.event)
        except ConnectionError as error:
            self._lose(cause_of(error))
        except Exception as error:
            if type(command) not in self._failing:
                log.warning("%s failed on %s: %s", type(command).__name__, self.robot.label, cause_of(error))
            self._failing.add(type(command))

    def _hear(self, report: Report) -> None:
        match report:
            case Finished():
                self._finish(report.id)
            case Started() if self.robot.capabilities.speech != "loudspeaker":
                self._started(report)
            case Health(ok=False):
                self._lose(report.detail)
            case _:
                self.report(report)

    def _started(self, report: Started) -> None:
        state = self._open.get(report.id)
        if state and state.sent is not None and not state.started:
            state.started = True
            self._latencies.append(min(time.monotonic() - state.sent, MAX_LATENCY_S))
            self._await_end(report.id)
            self.report(report)

    def _lose(self, cause: str) -> None:
        if not self.connected:
            return
        self._abandon()
        self._lost_at = time.monotonic()
        self.report(Health(False, f"Lost {self.robot.label}: {cause or 'it went away'}. Reconnecting."))
        self._finish(*(speech_id for speech_id, state in self._open.items() if state.deadline))
        self._reconnecting = asyncio.create_task(self._reconnect())

    def _abandon(self) -> None:
        self._up.clear()
        for lane in self._lanes.values():
            lane.clear()

    async def _reconnect(self) -> None:
        delay = FIRST_RETRY_S
        while not self.connected:
            await self._close()
            await asyncio.sleep(delay)
            # Retries stay close together for as long as a sentence may still be waiting.
            delay = min(max(FIRST_RETRY_S, (time.monotonic() - self._lost_at) / 4), LAST_RETRY_S)
            with suppress(RobotError):
                await self._connect(hush=True)
        self.report(Health(True, f"Reconnected to {self.robot.label}."))
        for command in list(self._posture.values()):
            self.send(command)

    async def _connect(self, hush: bool = False) -> None:
        try:
            async with asyncio.timeout(CONNECT_S):
                await self.robot.connect()
                if hush:  # If only the network failed, it is still saying the sentence that we gave up.
                    await self.robot.stop()
        except RobotError:
            raise
        except Exception as error:
            raise RobotError(f"Cannot reach {self.robot.label}: {cause_of(error)}. {self.robot.advice}") from error
        self._up.set()

    async def _settle(self) -> None:
        """For adapters whose `close` only lets go."""
        with suppress(TimeoutError):
            async with asyncio.timeout(SETTLE_S):
                await asyncio.gather(self.robot.stop(), self.robot.look(Look()), return_exceptions=True)
                await asyncio.sleep(DELIVER_S)

    async def _close(self, within_s: float = CLOSE_S) -> None:
        try:
            async with asyncio.timeout(within_s):
                await self.robot.close()
        except Exception as error:
            log.debug("Closing %s: %s", self.robot.label, cause_of(error))


def _configured_latency_s(robot: Robot) -> float | None:
    latency_ms = robot.options.get("latency_ms")
    if latency_ms is None:
        return None
    with suppress(TypeError, ValueError):
        if 0 <= (seconds := float(latency_ms) / 1000) <= MAX_LATENCY_S:
            return seconds
    raise RobotError(f"robot.options.latency_ms is {latency_ms!r}. Give a number from 0 to {MAX_LATENCY_S * 1000:.0f}.")
