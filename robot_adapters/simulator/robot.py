"""The simulated android's adapter: it serves the page and passes each order on to it."""

import asyncio
import base64
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from aizuchi.robot_adapters.interface import (
    Audio,
    Capabilities,
    Express,
    Finished,
    Health,
    Look,
    Nod,
    Phoneme,
    Robot,
    Say,
    Started,
    Typed,
)
from aizuchi.robot_adapters.simulator.lips import FRAMES_PER_S, lip_track
from aizuchi.robot_adapters.simulator.options import read_address, read_options
from aizuchi.robot_adapters.web import Message, Page, WebServer

MICROPHONE_RATE = 16_000
BROWSER_LATENCY_S = 0.12
"""Sound is ordered this far ahead, so that the browser can start it on time."""
OWN_VOICE_PACE = 0.88
LASTING = {"look", "express", "character", "status", "floor"}
"""What a page that opens late must be told."""
SHOWN_EVENTS = {"visitor", "character", "status", "floor", "transcript", "turn"}


@dataclass
class Simulator(Robot):
    def __post_init__(self) -> None:
        self._options = read_options(self.options)
        self._server = WebServer(
            Path(__file__).parent / "page",
            *read_address(self.address),
            self._options.token,
            on_open=self._welcome,
            on_message=self._hear_message,
            on_bytes=self._hear_microphone,
        )
        self._lasting: dict[str, Message] = {}
        self._timers: set[asyncio.TimerHandle] = set()
        self._speaking: int | None = None
        self._ready_pages: list[Page] = []

    @property
    def url(self) -> str:
        return self._server.url

    @property
    def _sounding_page(self) -> Page | None:
        """With several tabs open, only one may speak and listen: the last that was opened or touched."""
        return next((page for page in reversed(self._ready_pages) if page in self._server.pages), None)

    @property
    def capabilities(self) -> Capabilities:
        options = self._options
        microphone = options.microphone == "browser"
        body = Capabilities(nod=True, gaze=True, expression=True)
        if not (microphone or options.text_only or options.late_ms):
            return body
        return replace(
            body,
            speech="text" if options.text_only else "audio",
            microphone=microphone,
            cancels_echo=microphone and not options.text_only,
            latency_s=BROWSER_LATENCY_S,
        )

    async def connect(self) -> None:
        await self._server.start()
        if self._options.drop_every_s:
            self._after(self._options.drop_every_s, self.report, Health(False, "robot.options.drop_every_s is set"))

    async def close(self) -> None:
        while self._timers:
            self._timers.pop().cancel()
        self._speaking = None
        await self._server.close()

    async def say(self, speech: Say) -> None:
        if self.capabilities.speech == "loudspeaker":
            self._show(_lips_message(speech))
            return
        wait = self._options.late_ms / 1000 + BROWSER_LATENCY_S
        speech = replace(_in_own_voice(speech) if self._options.text_only else speech, start=time.monotonic() + wait)
        pcm = (np.clip(speech.samples, -1, 1) * 32767).astype("<i2").tobytes()
        self._show(_lips_message(speech))
        if page := self._sounding_page:
            sound = {"type": "sound", "start": speech.start, "rate": speech.rate, "pcm": base64.b64encode(pcm).decode()}
            page.send(sound)
        self._speaking = speech.id
        self._after(wait, self._report_progress, Started(speech.id))
        self._after(wait + speech.duration, self._report_progress, Finished(speech.id))

    async def stop(self) -> None:
        self._show({"type": "stop", "at": time.monotonic() + self._options.late_ms / 1000})
        if self._speaking is not None:
            self._report_progress(Finished(self._speaking))

    async def nod(self, nod: Nod) -> None:
        self._move({"type": "nod", **asdict(nod)})

    async def look(self, look: Look) -> None:
        self._move({"type": "look", **asdict(look)})

    async def express(self, expression: Express) -> None:
        self._move({"type": "express", **asdict(expression)})

    async def notify(self, event: Mapping[str, Any]) -> None:
        if event["type"] in SHOWN_EVENTS:
            self._show(event)

    def _move(self, message: Message) -> None:
        self._after(self._options.late_ms / 1000, self._show, message)

    def _show(self, message: Message) -> None:
        """Each message carries our clock, from which the page learns when a `start` is on its own."""
        if message["type"] in LASTING:
            self._lasting[message["type"]] = message
        self._server.broadcast({**message, "now": time.monotonic()})

    def _after(self, delay_s: float, action: Callable[[Any], None], argument: object) -> None:
        def fire() -> None:
            self._timers.discard(timer)
            action(argument)

        timer = asyncio.get_running_loop().call_later(delay_s, fire)
        self._timers.add(timer)

    def _report_progress(self, progress: Started | Finished) -> None:
        if progress.id == self._speaking:
            if isinstance(progress, Finished):
                self._speaking = None
            self.report(progress)

    def _welcome(self, page: Page) -> None:
        setup = {
            "type": "setup",
            "sound": self.capabilities.speech != "loudspeaker",
            "microphone_rate": MICROPHONE_RATE if self.capabilities.microphone else None,
            "captions": self._options.captions,
        }
        for message in (setup, *self._lasting.values()):
            page.send({**message, "now": time.monotonic()})

    def _hear_message(self, page: Page, message: Message) -> None:
        match message:
            case {"type": "typed", "text": str(text)} if text.strip():
                self.report(Typed(text.strip()))
            case {"type": "sound_ready"}:
                others = self._server.pages.keys() - {page}
                self._ready_pages = [*(other for other in self._ready_pages if other in others), page]

    def _hear_microphone(self, page: Page, data: bytes) -> None:
        if page is self._sounding_page and self.capabilities.microphone:
            samples = np.frombuffer(data, "<i2", len(data) // 2)
            self.report(Audio((samples / 32768).astype(np.float32), MICROPHONE_RATE))


def _lips_message(speech: Say) -> Message:
    frames = lip_track(speech).round(2).tolist()
    return {"type": "say", "text": speech.text, "start": speech.start, "frames": frames, "rate": FRAMES_PER_S}


def _in_own_voice(speech: Say) -> Say:
    """Deeper and slower than the session expects, so that it has to wait for the robot's word that it has finished."""
    phonemes = tuple(Phoneme(p.symbol, p.start / OWN_VOICE_PACE, p.end / OWN_VOICE_PACE) for p in speech.phonemes)
    return replace(speech, rate=round(speech.rate * OWN_VOICE_PACE), phonemes=phonemes)
