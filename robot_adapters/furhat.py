"""Furhat, through its Realtime API: JSON over one WebSocket."""

import asyncio
import base64
import math
from typing import Any, Literal

import aiohttp

from aizuchi.robot_adapters.interface import Capabilities, Express, Finished, Look, Nod, RobotError, Say, Started
from aizuchi.robot_adapters.pcm import from_pcm, paced_pcm
from aizuchi.robot_adapters.remote import Options, RemoteRobot
from aizuchi.robot_adapters.safety import clamp, positive

SPEECH_RATE, MICROPHONE_RATE = 24_000, 16_000
AHEAD_S = 1.0
MAX_YAW, MAX_PITCH = math.radians(35), math.radians(20)
HEARTBEAT_S = 3.0


class FurhatOptions(Options):
    speech: Literal["audio", "text"] = "audio"
    microphone: bool = True
    voice: str | None = None
    key: str | None = None


class Furhat(RemoteRobot):
    advice = "Check the address, and that the Realtime API is enabled in Furhat's web interface."

    def __post_init__(self) -> None:
        super().__post_init__()
        self.read_address(9000)
        self._options = self.read_options(FurhatOptions)
        self._speaking: int | None = None
        self._streaming: asyncio.Task[None] | None = None

    @property
    def capabilities(self) -> Capabilities:
        speech = self._options.speech
        latency_s = 0.1 if speech == "audio" else 0.3
        return Capabilities(speech, self._options.microphone, latency_s=latency_s, nod=True, gaze=True, expression=True)

    async def connect(self) -> None:
        http = await self.held.enter_async_context(aiohttp.ClientSession())
        socket = http.ws_connect(f"ws://{self.address}/v1/events", heartbeat=HEARTBEAT_S)
        self._socket = await self.held.enter_async_context(socket)
        await self._log_in()
        self.rest_on_close(self._rest)
        self.watch(self._listen())
        await self._request("attend.user", user_id="closest")
        if self._options.voice:
            await self._request("voice.config", voice_id=self._options.voice, input_language=True, request_id="voice")
        if self._options.microphone:
            await self._request("audio.start", sample_rate=MICROPHONE_RATE, microphone=True, speaker=False)

    async def play(self, speech: Say) -> None:
        if self._streaming:
            await asyncio.wait([self._streaming])
        await self._request("speak.audio.start", sample_rate=SPEECH_RATE, lipsync=True)
        self._streaming = self.watch(self._stream(speech))

    async def speak(self, speech_id: int, words: str) -> None:
        self._speaking = speech_id
        # Without a request_id, Furhat reports neither the start nor the end.
        await self._request("speak.text", text=words, abort=False, monitor_words=False, request_id=str(speech_id))

    async def stop(self) -> None:
        self._speaking = None
        if self._streaming and self._streaming.cancel():
            self._streaming = None
            await self._request("speak.audio.end")
        await self._request("speak.stop")

    async def nod(self, nod: Nod) -> None:
        intensity = 0.5 + positive(nod.depth)
        await self._request("gesture.start", name="Nod", intensity=intensity, duration=1.0, monitor=False)

    async def look(self, look: Look) -> None:
        yaw, pitch = math.degrees(clamp(look.yaw, MAX_YAW)), math.degrees(clamp(look.pitch, MAX_PITCH))
        await self._request("face.headpose", yaw=yaw, pitch=pitch, roll=0.0, relative=True)

    async def express(self, expression: Express) -> None:
        await self._request("face.params", params=_face(expression))

    async def _stream(self, speech: Say) -> None:
        async for chunk in paced_pcm(speech, SPEECH_RATE, AHEAD_S):
            await self._request("speak.audio.data", audio=base64.b64encode(chunk).decode())
        await self._request("speak.audio.end")

    async def _rest(self) -> None:
        await self.stop()
        await self._request("audio.stop")
        await self._request("face.reset")
        await self.look(Look())

    async def _request(self, name: str, /, **fields: Any) -> None:
        await self._socket.send_json({"type": f"request.{name}", **fields})

    async def _next_event(self) -> dict[str, Any]:
        async for message in self._socket:
            if message.type is aiohttp.WSMsgType.TEXT and isinstance(event := message.json(), dict):
                return event
        raise ConnectionError("it closed the connection")

    async def _log_in(self) -> None:
        key = {"key": self._options.key} if self._options.key else {}
        await self._request("auth", request_id="auth", **key)
        while (event := await self._next_event()).get("type") != "response.auth":
            continue
        if not event.get("access"):
            raise RobotError(f"{self.label} refuses access. Set robot.options.key to the key in its web interface.")

    async def _listen(self) -> None:
        while True:
            event = await self._next_event()
            if event.get("type") == "response.audio.data" and event.get("microphone"):
                self.report(from_pcm(base64.b64decode(event["microphone"]), MICROPHONE_RATE))
            elif self._speaking is not None and event.get("request_id") == str(self._speaking):
                if event.get("type") == "response.speak.start":
                    self.report(Started(self._speaking))
                elif event.get("type") == "response.speak.end":
                    self.report(Finished(self._speaking))


def _face(expression: Express) -> dict[str, float]:
    """The mouth and jaw are left to lip sync, so a smile shows in the cheeks and eyes."""
    glad, sad = positive(expression.valence), positive(-expression.valence)
    alert, calm = positive(expression.arousal), positive(-expression.arousal)
    paired = {
        "CHEEK_SQUINT": 0.8 * glad,
        "EYE_SQUINT": 0.3 * glad + 0.2 * calm,
        "EYE_WIDE": 0.5 * alert,
        "BROW_OUTER_UP": 0.5 * alert * (1 - sad),
        "BROW_DOWN": 0.7 * sad * alert,
    }
    both_sides = {f"{name}_{side}": amount for name, amount in paired.items() for side in ("LEFT", "RIGHT")}
    return both_sides | {"BROW_INNER_UP": 0.8 * sad * (1 - alert)}
