"""A session in real time, on an asyncio loop, with a sound card and a robot."""

import asyncio
import time
from collections import deque
from contextlib import AsyncExitStack, suppress
from typing import Any, Self

from aizuchi.models.audio import FRAME, Samples
from aizuchi.models.errors import UserError
from aizuchi.robot_adapters.interface import Audio, Command, Finished, Health, Report, Robot, Say, Started, Stop, Typed
from aizuchi.robot_adapters.link import RobotLink
from aizuchi.runtime.config_file import ConfigSource
from aizuchi.runtime.devices import ROLES, Direction, SoundCard
from aizuchi.runtime.floor import messages as m
from aizuchi.runtime.hearing.echo import EchoFilter
from aizuchi.runtime.jobs import ThreadedJobs
from aizuchi.runtime.operator import NewVisitor
from aizuchi.runtime.parts import Parts
from aizuchi.runtime.session import Session
from aizuchi.runtime.timeline import SILENCE, Timeline

ECHO_REFERENCE_LEAD_S = 0.01
"""The canceller needs each sound before its echo, even if the devices overstate their latency."""
ONLY_ZEROS_S = 5.0
START_WAIT_S = 0.5


class LiveSession(Session):
    """Holds a conversation for as long as its `async with` block. `start_session` makes one from a config."""

    def __init__(
        self, source: ConfigSource, parts: Parts, robot: Robot, sound_card: bool = True, link: RobotLink | None = None
    ) -> None:
        """`link` is for a robot that is already connected. Without it, entering connects and leaving closes."""
        self.robot = robot
        config, can = source.load(), self.robot.capabilities
        super().__init__(source, config, parts, half_duplex=can.half_duplex)
        self.card: SoundCard | None = None
        self.tick_delays: deque[float] = deque(maxlen=60_000)
        """Seconds from the capture of each recent 100 ms tick's last sample to the end of its work."""
        self._wants_card = sound_card
        self._plays_unfinished = can.speech == "loudspeaker"
        self._echo = EchoFilter() if config.hearing.echo_cancellation and not can.cancels_echo else None
        self._given_link = link
        self._stack = AsyncExitStack()
        self._sound_at = 0.0
        self._hearing = asyncio.Event()

    @property
    def has_microphone(self) -> bool:
        return self.robot.capabilities.microphone or bool(self.card and self.card.has("input"))

    async def __aenter__(self) -> Self:
        self._loop, self._timeline = asyncio.get_running_loop(), Timeline()
        async with AsyncExitStack() as stack:
            if self._recorder:
                stack.callback(self._recorder.close)
            self._jobs = ThreadedJobs(self._work, self._deliver_from_thread)
            stack.callback(self._jobs.close)
            self._link = self._given_link or await stack.enter_async_context(RobotLink(self.robot))
            self._link.report = self._hear_report
            self._open_card(stack)
            self._listening = asyncio.create_task(self._listen())
            stack.callback(self._listening.cancel)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hearing.wait(), START_WAIT_S if self.has_microphone else 0)
            self._set_health("robot", True)
            self._feed(NewVisitor())
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *error: object) -> None:
        self._feed(Stop())
        await self._stack.aclose()

    async def wait(self) -> None:
        """Runs until cancelled, and raises whatever else ends the session."""
        await self._listening

    def _open_card(self, stack: AsyncExitStack) -> None:
        can, names = self.robot.capabilities, dict[Direction, str]()
        if not can.microphone:
            names["input"] = self.config.audio.input
        if can.speech == "loudspeaker":
            names["output"] = self.config.audio.output
        if names and self._wants_card:
            self.card = SoundCard(names, self._timeline, self._playlist)
            stack.callback(self.card.close)
            self.card.open()
            for direction, cause in self.card.missing.items():
                self._set_health(ROLES[direction], False, cause)

    async def _listen(self) -> None:
        slips = 0
        async for frame in self._timeline.frames():
            self._watch_microphone(frame)
            person = SILENCE if frame is None else frame
            if self._echo and frame is not None:
                if self.card and self.card.slips != slips:
                    slips = self.card.slips
                    self._echo.slipped()
                person = self._echo.clean(frame, self._playlist.render(self.now + ECHO_REFERENCE_LEAD_S, FRAME))
            self._step(person, self._playlist.render(self.now, FRAME) if self._recorder else SILENCE)

    def _watch_microphone(self, frame: Samples | None) -> None:
        if not self.has_microphone:
            return
        if frame is not None and frame.any():
            self._sound_at = self.now
        if frame is None:
            if self._hearing.is_set() and self._set_health("microphone", False, "No samples. Check its cable."):
                self._feed(m.MicrophoneLost())
        elif self.now - self._sound_at > ONLY_ZEROS_S and not self.robot.capabilities.cancels_echo:
            self._set_health("microphone", False, "It gives only zeros. Unmute it, and allow this program to use it.")
        else:
            self._hearing.set()
            self._set_health("microphone", True)

    def _tick(self) -> None:
        super()._tick()
        if self.card and self.card.has("output"):
            ok = self.card.working("output")
            if self._set_health("loudspeaker", ok, "" if ok else "It takes no samples. Check its cable."):
                self._feed(m.MouthChanged(ok))
        self.tick_delays.append(self._timeline.now() - self.now)

    def _hear_report(self, report: Report) -> None:
        makes_sound = self.robot.capabilities.speech != "loudspeaker"
        match report:
            case Audio(samples, rate):
                self._timeline.push(samples, rate, time.monotonic())
            case Typed():
                try:
                    self.command(report)
                except UserError as error:
                    self._note("alert", text=str(error))
            case Health(ok, detail):
                self._set_health("robot", ok, detail)
                if makes_sound:
                    self._feed(m.MouthChanged(ok))
            case Started(number):
                self._feed(m.SoundStarted(number, self._timeline.now()))
            case Finished(number) if self.robot.capabilities.speech == "text":
                self._feed(m.SoundEnded(number, self._timeline.now()))

    def _play(self, order: m.Play) -> None:
        can, sound = self.robot.capabilities, order.sound
        start = self._playlist.place(order.id, sound, order.start, self._volume)
        samples = sound.samples * self._volume if can.speech == "audio" else sound.samples
        self._link.send(Say(order.id, sound.text, samples, sound.rate, self._timeline.origin + start, sound.phonemes))
        self._feed(m.SoundStarted(order.id, start))

    def _played(self, number: int, end: float) -> None:
        if self.robot.capabilities.speech != "text":
            super()._played(number, end)

    def lead_s(self) -> float:
        if self.robot.capabilities.speech != "loudspeaker":
            return self._timeline.now() - self.now + self._link.latency_s
        playing = self.card and self.card.working("output")
        return max((self.card.output_time if self.card and playing else self._timeline.now()) - self.now, 0.0)

    def _submit(self, job: m.Job) -> None:
        self._jobs.submit(job, self.now)

    def _tell_robot(self, command: Command) -> None:
        self._link.send(command)

    def _deliver_from_thread(self, result: m.Result, stage: str, seconds: float) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._deliver, result, stage, seconds)

    def _load_scenario(self, source: ConfigSource) -> None:
        def adopt(prepared: "asyncio.Future[Any]") -> None:
            try:
                self._adopt(source, *prepared.result())
            except UserError as error:
                self._note("alert", text=str(error))

        source.load()  # A wrong name or key is refused at once.
        self._loop.run_in_executor(None, self._prepare, source).add_done_callback(adopt)
