"""The checks of `aizuchi doctor`. Each finding that fails says how to put it right."""

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace

import numpy as np

from aizuchi.models.audio import FRAME, RATE, Samples, level_db, resample
from aizuchi.models.errors import UserError
from aizuchi.robot_adapters.interface import Nod, Robot, RobotError
from aizuchi.robot_adapters.link import RobotLink
from aizuchi.robot_adapters.registry import create_robot
from aizuchi.runtime.config import Config
from aizuchi.runtime.config_file import ConfigSource
from aizuchi.runtime.devices import ROLES
from aizuchi.runtime.floor.manner import words_of
from aizuchi.runtime.hearing.recogniser import Recogniser
from aizuchi.runtime.language import language_folder, read_speech
from aizuchi.runtime.live import LiveSession
from aizuchi.runtime.operator import Speak
from aizuchi.runtime.parts import Parts, load_parts, recogniser_source
from aizuchi.runtime.recording import Event
from aizuchi.runtime.speaking.voice import synthesise
from aizuchi.runtime.timeline import SILENCE

LISTEN_S, RING_S, SPEAK_TIMEOUT_S = 1.5, 0.6, 15
SILENT_DB, LOUD_DB = -100, -25
LONGEST_ROUND_TRIP_S = 0.25
LEAST_CORRELATION = 0.15


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    text: str


class _Probe(LiveSession):
    """A session that keeps the microphone's sound from before the echo canceller, beside what the robot played."""

    tape: list[tuple[Samples, Samples]]

    def _watch_microphone(self, frame: Samples | None) -> None:
        super()._watch_microphone(frame)
        self.tape.append((SILENCE if frame is None else frame, self._playlist.render(self.now, FRAME)))


async def examine(source: ConfigSource) -> AsyncIterator[Finding]:
    source = replace(source, overrides={**source.overrides, "record": None, "responder.kind": "fixed"})
    config = source.load()
    try:
        robot = create_robot(config.robot.name, config.robot.options)
        async with RobotLink(robot) as link:
            yield Finding("robot", True, f"{robot.label} answers")
            phrase = read_speech(language_folder(config.language)).sound_check
            parts = await asyncio.to_thread(load_parts, config)
            yield await asyncio.to_thread(_check_models, config, parts, phrase)
            async for finding in _check_sound(_Probe(source, parts, robot, link=link), phrase):
                yield finding
    except RobotError as error:
        yield Finding("robot", False, str(error))
    except UserError as error:
        yield Finding("set-up", False, str(error))


def _check_models(config: Config, parts: Parts, phrase: str) -> Finding:
    began = time.perf_counter()
    sound = synthesise(parts.voice, phrase)
    voiced_ms = (time.perf_counter() - began) * 1000
    heard = (
        Recogniser(recogniser_source(config)).transcribe(np.pad(resample(sound.samples, sound.rate), RATE // 10)).text
    )
    said = set(words_of(phrase))
    if len(said & set(words_of(heard))) < len(said) / 2:
        fix = "Check that voice.file and hearing.recogniser are for the same language."
        return Finding("models", False, f"The voice said {phrase!r} and the recogniser heard {heard!r}. {fix}")
    return Finding("models", True, f"all load; the recogniser understands the voice, which took {voiced_ms:.0f} ms")


async def _check_sound(session: _Probe, phrase: str) -> AsyncIterator[Finding]:
    events: list[Event] = []
    session.tape = []
    session.observe(events.append)
    async with session:
        if card := session.card:
            for direction, role in ROLES.items():
                if card.has(direction):
                    yield Finding(role, True, "{0.name}, {0.rate} Hz".format(card.devices[direction]))
                elif direction in card.missing:
                    yield Finding(role, False, card.missing[direction])
        await asyncio.sleep(LISTEN_S)
        if session.has_microphone:
            yield _check_level(session)
        session.tape.clear()
        session.command(Speak(phrase))
        session.command(Nod())
        give_up = time.monotonic() + SPEAK_TIMEOUT_S
        while time.monotonic() < give_up and not any(event["type"] == "reply_end" for event in events):
            await asyncio.sleep(0.05)
        await asyncio.sleep(RING_S)
        yield _check_speech(session.robot, events)
        if session.has_microphone and session.robot.capabilities.speech != "text":
            for finding in _check_echo(session, events):
                yield finding


def _check_level(session: _Probe) -> Finding:
    level = level_db(np.concatenate([SILENCE, *(heard for heard, _ in session.tape)]))
    if level < SILENT_DB and not session.robot.capabilities.cancels_echo:
        return Finding("level", False, "The microphone gives nothing. Unmute it, and allow this program to use it.")
    if level > LOUD_DB:
        fix = "Keep quiet during the check, turn the microphone's gain down, or set hearing.hold_to_talk=true."
        return Finding("level", False, f"The room is at {level:.0f} dBFS, as loud as speech. {fix}")
    return Finding("level", True, f"the room is at {level:.0f} dBFS; speech should reach {level + 15:.0f} or more")


def _check_speech(robot: Robot, events: list[Event]) -> Finding:
    faults = [e["detail"] for e in events if e["type"] == "health" and e["part"] != "microphone" and not e["ok"]]
    if faults or not any(event["type"] == "clause" for event in events):
        return Finding("speech", False, f"{robot.label} did not speak. {faults[0] if faults else robot.advice}")
    nodded = " and nod" if robot.capabilities.nod else ""
    return Finding("speech", True, f"{robot.label} was told to speak{nodded}; you should have heard it")


def _check_echo(session: _Probe, events: list[Event]) -> list[Finding]:
    heard, played = (np.concatenate(channel) for channel in zip(*session.tape, strict=True))
    lag_s, strength = find_echo(heard, played)
    own_card = session.robot.capabilities.speech == "loudspeaker"
    round_trip_s, how = (
        session.lead_s(),
        "as the devices report it" if own_card else "as the adapter expects, not by ear",
    )
    if strength < LEAST_CORRELATION:
        echo = Finding("echo", True, "the microphone does not hear the robot")
    elif any(event.get("state") == "overlap" for event in events):
        fix = "Turn the volume down, move the microphone away, or set turn.interruptions=false."
        echo = Finding("echo", False, f"The robot took its own voice for a person's. {fix}")
    else:
        echo = Finding("echo", True, f"{level_db(heard) - level_db(played):.0f} dB, and not taken for speech")
    if strength >= LEAST_CORRELATION:
        round_trip_s, how = round_trip_s + lag_s, f"by ear; {lag_s * 1000:+.0f} ms from what was expected"
    text = f"{round_trip_s * 1000:.0f} ms, {how}"
    if round_trip_s - session.robot.capabilities.latency_s > LONGEST_ROUND_TRIP_S:
        return [
            echo,
            Finding("round trip", False, f"{text}. Use wired devices: Bluetooth is too slow to yield politely."),
        ]
    return [echo, Finding("round trip", True, text)]


def find_echo(heard: Samples, played: Samples) -> tuple[float, float]:
    """How many seconds after `played` it best matches `heard`, and their correlation there."""
    size = 2 * len(heard)
    match = np.abs(np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(played, size).conj()))
    lag = (int(match.argmax()) + size // 2) % size - size // 2
    return lag / RATE, float(match.max() / (np.linalg.norm(heard) * np.linalg.norm(played) + 1e-12))
