"""Reachy Mini, through the HTTP and WebSocket API of the maker's daemon."""

import asyncio
import io
import time
from contextlib import suppress
from typing import Any, Literal

import aiohttp
import soundfile

from aizuchi.robot_adapters.interface import Capabilities, Express, Look, Nod, RobotError, Say, Started
from aizuchi.robot_adapters.reachy_pose import Pose, PoseBlender
from aizuchi.robot_adapters.remote import Options, RemoteRobot

MOVING_PERIOD_S = 0.02
# The daemon drops targets during a move of its own, so even a still pose is repeated.
STILL_PERIOD_S = 0.25
HEARTBEAT_S = 3.0
SOUND_FILE = "aizuchi.wav"


class ReachyOptions(Options):
    speech: Literal["loudspeaker", "audio"] | None = None


class Reachy(RemoteRobot):
    advice = "Check the address, that reachy-mini-daemon is running there, and that no app is moving the robot."

    def __post_init__(self) -> None:
        super().__post_init__()
        host, _ = self.read_address(8000)
        # Where the daemon runs, the robot's sound card is an ordinary device.
        attached = host in ("127.0.0.1", "localhost", "::1")
        self._speech = self.read_options(ReachyOptions).speech or ("loudspeaker" if attached else "audio")

    @property
    def capabilities(self) -> Capabilities:
        latency_s = 0.2 if self._speech == "audio" else 0.0
        return Capabilities(self._speech, latency_s=latency_s, nod=True, gaze=True, expression=True)

    async def connect(self) -> None:
        self._http = await self.held.enter_async_context(aiohttp.ClientSession(f"http://{self.address}"))
        await self._wait_until_ready()
        await self._call("POST", "motors/set_mode/enabled")
        state = await self._call("GET", "state/full")
        head = (state["head_pose"][axis] for axis in Pose().head)
        self._blender = PoseBlender(Pose(*head, *state["antennas_position"]), time.monotonic())
        self._changed = asyncio.Event()
        socket = self._http.ws_connect("/api/move/ws/set_target", heartbeat=HEARTBEAT_S)
        self._socket = await self.held.enter_async_context(socket)
        self.rest_on_close(self._rest)
        self.watch(self._stream())
        self.watch(self._listen())

    async def play(self, speech: Say) -> None:
        wav = io.BytesIO()
        soundfile.write(wav, speech.samples, speech.rate, "PCM_16", format="WAV")
        form = aiohttp.FormData()
        form.add_field("file", wav.getvalue(), filename=SOUND_FILE, content_type="audio/wav")
        await self._call("POST", "media/sounds/upload", data=form)
        await self._call("POST", "media/play_sound", json={"file": SOUND_FILE})
        self.report(Started(speech.id))

    async def stop(self) -> None:
        if self._speech == "audio":
            await self._call("POST", "media/stop_sound")

    async def nod(self, nod: Nod) -> None:
        # A target is held for a whole period, so the first one already has that much of the nod in it.
        self._blender.nod(nod, time.monotonic() - MOVING_PERIOD_S)
        self._changed.set()

    async def look(self, look: Look) -> None:
        self._blender.look = look
        self._changed.set()

    async def express(self, expression: Express) -> None:
        self._blender.expression = expression
        self._changed.set()

    async def _rest(self) -> None:
        await self.stop()
        # The daemon finishes this move after we have gone.
        await self._call("POST", "move/goto", json={"head_pose": {}, "antennas": Pose().antennas, "duration": 0.6})
        if self._speech == "audio":
            await self._call("DELETE", f"media/sounds/{SOUND_FILE}")

    async def _call(self, method: str, path: str, **body: Any) -> Any:
        async with self._http.request(method, f"/api/{path}", **body) as response:
            if not response.ok:
                raise ConnectionError(f"it answers {response.status} to /api/{path}")
            return await response.json()

    async def _wait_until_ready(self) -> None:
        while (status := await self._call("GET", "daemon/status"))["state"] == "starting":
            await asyncio.sleep(0.1)
        if status["state"] != "running":
            raise ConnectionError(f"its daemon's state is {status.get('error') or status['state']!r}")
        while await self._call("GET", "move/running"):
            await asyncio.sleep(0.1)
        # Without its media, the daemon still answers "ok" to every sound.
        if self._speech == "audio" and not (await self._call("GET", "media/status"))["available"]:
            raise RobotError(
                f"{self.label} cannot play sound. Start its daemon without --no-media, "
                "or use this computer's sound card with --set robot.options.speech=loudspeaker."
            )

    async def _stream(self) -> None:
        while True:
            self._changed.clear()
            pose = self._blender.advance(time.monotonic())
            await self._socket.send_json({"target_head_pose": pose.head, "target_antennas": pose.antennas})
            await asyncio.sleep(MOVING_PERIOD_S)
            if not self._blender.moving:
                with suppress(TimeoutError):
                    async with asyncio.timeout(STILL_PERIOD_S):
                        await self._changed.wait()

    async def _listen(self) -> None:
        """The daemon speaks on this socket only to refuse a target."""
        message = await self._socket.receive()
        refused = message.type is aiohttp.WSMsgType.TEXT
        raise ConnectionError(message.json()["detail"] if refused else "it closed the connection")
