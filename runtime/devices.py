"""The sound card, through PyAudio: found by name, used at its own rate, and opened again when it goes away."""

import os
import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from statistics import median
from threading import Event, Thread
from typing import Any, Literal

import numpy as np

from aizuchi.models.audio import FRAME_S
from aizuchi.models.errors import UserError
from aizuchi.runtime.speaking.playlist import Playlist
from aizuchi.runtime.timeline import Timeline

Direction = Literal["input", "output"]
ROLES: dict[Direction, str] = {"input": "microphone", "output": "loudspeaker"}
STALLED_AFTER_S = 1.0
RESYNC_S, RESYNC_WHILE_SOUNDING_S = 0.002, 0.006


class NoDevice(UserError):
    """There is no such device at all, as opposed to none with the name asked for."""


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    rate: int
    channels: int


def find_device(devices: list[Mapping[str, Any]], default: int | None, direction: Direction, name: str) -> Device:
    """`devices` are PortAudio's. Any part of a name will do, in any letter case, if it fits only one."""
    key, role = f"max{direction.title()}Channels", ROLES[direction]
    usable = [device for device in devices if device[key]]
    if name:
        fitting = [d for d in usable if name.lower() in d["name"].lower()]
        # Windows lists each device once for every sound API, under the same name.
        fitting = [d for d in fitting if name.lower() == d["name"].lower()] or fitting
        if len({device["name"] for device in fitting}) != 1:
            names = ", ".join(repr(device["name"]) for device in fitting or usable) or "none is plugged in"
            fault = f"{'More than one' if fitting else 'No'} {role} is called {name!r}"
            raise UserError(f"{fault}. Set audio.{direction} to one of: {names}.")
    elif not (fitting := [device for device in usable if device["index"] == default] or usable):
        raise NoDevice(f"No {role} was found. Plug one in.")
    device = fitting[0]
    return Device(device["index"], device["name"], round(device["defaultSampleRate"]), device[key])


class SoundCard:
    def __init__(self, names: Mapping[Direction, str], timeline: Timeline, playlist: Playlist) -> None:
        self.devices: dict[Direction, Device] = {}
        self.missing: dict[Direction, str] = {}
        """Why each device that was not there at the start could not be used."""
        self.slips = 0
        """How often either stream has lost its place against the other."""
        self._names, self._timeline, self._playlist = dict(names), timeline, playlist
        self._audio: Any = None
        self._streams: list[Any] = []
        self._called: dict[Direction, float] = {}
        self._closing = Event()
        self._keeper = Thread(target=self._keep_open, name="sound card", daemon=True)
        self._position = 0.0
        self._position_errors: deque[float] = deque(maxlen=9)

    @property
    def output_time(self) -> float:
        """The timeline time of the next sample that the loudspeaker will be given."""
        return self._position

    def has(self, direction: Direction) -> bool:
        """It was there at the start."""
        return direction in self._names

    def working(self, direction: Direction) -> bool:
        return time.monotonic() - self._called.get(direction, -np.inf) < STALLED_AFTER_S

    def open(self) -> None:
        for direction in list(self._names):
            try:
                self._open(direction)
            except NoDevice as error:
                self.missing[direction] = str(error)
                del self._names[direction]
        self._keeper.start()

    def close(self) -> None:
        self._closing.set()
        if self._keeper.is_alive():
            self._keeper.join(0.5)  # PortAudio can hang on a sound server that has gone.
        else:
            self._release()

    def _keep_open(self) -> None:
        while not self._closing.wait(STALLED_AFTER_S):
            if not all(map(self.working, self._names)):
                # PortAudio lists devices only as it starts, so both streams must go for either to come back.
                self._release()
                for direction in self._names:
                    with suppress(UserError):
                        self._open(direction)
        self._release()

    def _release(self) -> None:
        streams, self._streams, audio, self._audio = self._streams, [], self._audio, None
        with _quiet_stderr():
            for close in [stream.close for stream in streams] + ([audio.terminate] if audio else []):
                with suppress(OSError):
                    close()

    def _open(self, direction: Direction) -> None:
        try:
            import pyaudio
        except ImportError as error:
            raise NoDevice(f"The {ROLES[direction]} needs PyAudio: pip install pyaudio") from error
        with _quiet_stderr():
            audio = self._audio = self._audio or pyaudio.PyAudio()
            listed = [audio.get_device_info_by_index(index) for index in range(audio.get_device_count())]
            default = audio.get_default_host_api_info()[f"default{direction.title()}Device"]
            device = find_device(listed, default, direction, self._names[direction])
            # Sound servers offer dozens of channels and mix them down; hardware may insist on its own count.
            for channels in dict.fromkeys([1, min(2, device.channels), device.channels]):
                try:
                    return self._start(direction, Device(device.index, device.name, device.rate, channels), pyaudio)
                except OSError as error:
                    cause = error.strerror
        failure = UserError if self._names[direction] else NoDevice
        raise failure(f"Cannot open the {ROLES[direction]} {device.name!r}: {cause}. Close whatever else is using it.")

    def _start(self, direction: Direction, device: Device, pyaudio: Any) -> None:
        self.devices[direction] = device
        if direction == "output":
            self._playlist.output_rate = device.rate
        stream = self._audio.open(
            device.rate,
            device.channels,
            pyaudio.paFloat32,
            frames_per_buffer=round(device.rate * FRAME_S),
            stream_callback=self._capture if direction == "input" else self._play,
            **{direction: True, f"{direction}_device_index": device.index},
        )
        self._streams.append(stream)
        self._called[direction] = time.monotonic()

    def _capture(self, data: bytes, count: int, times: Mapping[str, float], status: int) -> tuple[None, int]:
        now = self._called["input"] = time.monotonic()
        device = self.devices["input"]
        self.slips += bool(status)
        waited = _plausible(times["current_time"] - times["input_buffer_adc_time"] - count / device.rate)
        samples = np.frombuffer(data, np.float32).reshape(count, device.channels).mean(1)
        self._timeline.push(samples, device.rate, now - waited)
        return None, 0

    def _play(self, _: None, count: int, times: Mapping[str, float], status: int) -> tuple[bytes, int]:
        self._called["output"] = time.monotonic()
        device = self.devices["output"]
        self.slips += bool(status)
        self._follow(self._timeline.now() + _plausible(times["output_buffer_dac_time"] - times["current_time"]))
        block = self._playlist.render_output(self._position, count)
        self._position += count / device.rate
        return np.repeat(block, device.channels).tobytes(), 0

    def _follow(self, sounds_at: float) -> None:
        """Blocks follow each other exactly. Drift is taken out while the robot is silent, and a dropout at once."""
        self._position_errors.append(sounds_at - self._position)
        error = median(self._position_errors)
        if abs(error) > (RESYNC_WHILE_SOUNDING_S if self._playlist.audible(self._position) else RESYNC_S):
            self._position += error
            self.slips += 1
            self._position_errors = deque((e - error for e in self._position_errors), self._position_errors.maxlen)


def _plausible(latency_s: float) -> float:
    """Some of PortAudio's host APIs give no times."""
    return latency_s if 0 <= latency_s < 1 else 0.0


@contextmanager
def _quiet_stderr() -> Iterator[None]:
    """ALSA and JACK write pages about every device that they probe."""
    saved, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(nowhere)
