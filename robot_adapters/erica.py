"""ERICA: lines of text to three TCP servers. Experimental, since no official specification is public."""

import asyncio
import json
import math
import re
from collections.abc import Callable

from pydantic import Field

from aizuchi.robot_adapters.interface import Capabilities, Express, Finished, Look, Nod, Started, cause_of
from aizuchi.robot_adapters.remote import Options, RemoteRobot
from aizuchi.robot_adapters.safety import clamp, positive

# A seated partner's face, in metres from under the android's waist.
PARTNER_HEIGHT, PARTNER_DISTANCE = 1.2, 1.5
MAX_YAW, MAX_PITCH = math.radians(35), math.radians(20)
DEEP_NOD = 0.7
# Public clients show a light smile at a valence of 0.3, so our full range is scaled down.
EMOTION_SCALE = 0.6
# Answers are not known to end in a newline, so they are found wherever they stand in the stream.
RESULT = re.compile(rb'"result"\s*:\s*"([\w-]+)"')


class EricaOptions(Options):
    speech_port: int = Field(3456, gt=0, lt=65536)
    face_port: int = Field(20000, gt=0, lt=65536)
    voice: str = "Mizuki"


class Erica(RemoteRobot):
    advice = "Check the address, and that its body, face and speech servers are all running."

    def __post_init__(self) -> None:
        super().__post_init__()
        self._host, self._body_port = self.read_address(21000)
        self._options = self.read_options(EricaOptions)
        self._speaking: int | None = None
        self._started = False
        self._unread = b""

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities("text", latency_s=0.3, nod=True, gaze=True, expression=True)

    async def connect(self) -> None:
        self._body = await self._open(self._body_port)
        self._face = await self._open(self._options.face_port)
        self._voice = await self._open(self._options.speech_port, self._hear_voice)
        self.rest_on_close(self._rest)

    async def speak(self, speech_id: int, words: str) -> None:
        self._speaking, self._started = speech_id, False
        voice = {"engine": "POLLY", "speaker": self._options.voice, "pitch": 100, "volume": 100, "speed": 100}
        extras = {"vocal-tract-length": 0, "duration-information": False, "speechmark": False}
        await _send(self._voice, json.dumps(voice | extras | {"text": words}, ensure_ascii=False))

    async def stop(self) -> None:
        self._speaking = None
        await _send(self._voice, json.dumps({"engine": "STOP"}))

    async def nod(self, nod: Nod) -> None:
        await _send(self._body, "playmotion=nod_deep" if positive(nod.depth) > DEEP_NOD else "playmotion=nod")

    async def look(self, look: Look) -> None:
        point = {
            "x": -PARTNER_DISTANCE * math.tan(clamp(look.yaw, MAX_YAW)),
            "y": PARTNER_HEIGHT - PARTNER_DISTANCE * math.tan(clamp(look.pitch, MAX_PITCH)),
            "z": PARTNER_DISTANCE,
        }
        target = {"motionTowardObject": "", "targetMotionMode": 2, "targetPoint": point, "translateSpeed": 2.0}
        parts = ("EyeController", "HeadController")
        await _send(self._body, *(f"{part}={json.dumps({'id': part} | target)}" for part in parts))

    async def express(self, expression: Express) -> None:
        valence, arousal = EMOTION_SCALE * clamp(expression.valence), EMOTION_SCALE * clamp(expression.arousal)
        mood = f"valence {valence:.2f}", f"arousal {arousal:.2f}", "dominance 0", "realIntention 0"
        await _send(self._face, *mood, "expression MoodBasedFACS")

    async def _rest(self) -> None:
        await asyncio.gather(self.stop(), self.look(Look()), self.express(Express()), return_exceptions=True)

    async def _open(self, port: int, hear: Callable[[bytes], None] = lambda data: None) -> asyncio.StreamWriter:
        try:
            reader, writer = await asyncio.open_connection(self._host, port)
        except OSError as error:
            raise ConnectionError(f"{cause_of(error)} on port {port}") from error
        self.held.callback(writer.close)

        async def read() -> None:
            # The servers also send lines unasked, and would stall if nobody read them.
            while data := await reader.read(4096):
                hear(data)
            raise ConnectionError(f"port {port} closed")

        self.watch(read())
        return writer

    def _hear_voice(self, data: bytes) -> None:
        *answers, rest = (self._unread + data).split(b"}")
        self._unread = rest[-4096:]
        for result in RESULT.findall(b"".join(answers)):
            if self._speaking is None:
                return
            if result == b"success-start":
                self._started = True
                self.report(Started(self._speaking))
            # Answers carry no id. An end before the start belongs to the sentence that was stopped.
            elif result == b"failed" or (result == b"success-end" and self._started):
                self.report(Finished(self._speaking))


async def _send(writer: asyncio.StreamWriter, *lines: str) -> None:
    writer.write("".join(f"{line}\n" for line in lines).encode())
    await writer.drain()
