"""Pepper and NAO, through the maker's `qi` library."""

import asyncio
import secrets
import weakref
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, Literal

from aizuchi.robot_adapters.interface import Capabilities, Express, Finished, Look, Nod, RobotError, Say, Started
from aizuchi.robot_adapters.pcm import SAMPLE_BYTES, from_pcm, paced_pcm
from aizuchi.robot_adapters.remote import Options, RemoteRobot, on_this_loop
from aizuchi.robot_adapters.safety import clamp, positive

SPEECH_RATE, SPEECH_CHANNELS = 48_000, 2
FRAME_BYTES = SAMPLE_BYTES * SPEECH_CHANNELS
# The robot gets only this much sound in advance, which bounds what it can go on playing after a stop.
AHEAD_S = 0.25
MICROPHONE_RATE, FRONT_MICROPHONE = 16_000, 3
# NAO, the tighter of the two, loses pitch as it turns. These limits hold together, with a nod on top.
MAX_YAW, MAX_PITCH = 0.6, 0.2
NOD_DOWN_S, SHALLOWEST_NOD, DEEPEST_NOD = 0.2, 0.07, 0.18
HEAD_SPEED = 0.2
PULSE_S, PULSE_TIMEOUT_S = 0.25, 3.0


class NaoqiOptions(Options):
    speech: Literal["audio", "text"] = "audio"
    microphone: bool = True
    language: str | None = None


class Naoqi(RemoteRobot):
    advice = "Check the address (the robot says it when you press its chest button), and that you are on its network."

    def __post_init__(self) -> None:
        super().__post_init__()
        self.read_address(9559)
        self._options = self.read_options(NaoqiOptions)
        try:
            self._qi = import_module("qi")
        except ImportError as error:
            raise RobotError(
                f"{self.label} needs the naoqi extra. Run pip install '.[naoqi]' in aizuchi's folder."
            ) from error
        self._qi.logging.setLevel(self._qi.logging.SILENT)
        self._gaze, self._dip = Look(), 0.0
        self._speaking: int | None = None
        self._playing: asyncio.Task[None] | None = None

    @property
    def capabilities(self) -> Capabilities:
        speech = self._options.speech
        return Capabilities(speech, self._options.microphone, latency_s=0.2, nod=True, gaze=True, expression=True)

    async def connect(self) -> None:
        self._session = self._qi.Session()
        self.held.push_async_callback(asyncio.to_thread, self._session.close)
        await _call(self._session.connect, f"tcp://{self.address}")
        self._motion = await _call(self._session.service, "ALMotion")
        self._leds = await _call(self._session.service, "ALLeds")
        if self._options.speech == "audio" or self._options.microphone:
            self._sound = await _call(self._session.service, "ALAudioDevice")
        if self._options.speech == "text":
            await self._open_voice()
        self._undo: list[tuple[Any, ...]] = []
        self.rest_on_close(self._rest)
        await self._take_head()
        if self._options.microphone:
            await self._open_microphone()
        self.watch(self._feel_pulse())

    async def play(self, speech: Say) -> None:
        if self._playing:
            await asyncio.wait([self._playing])
        chunks = paced_pcm(speech, SPEECH_RATE, AHEAD_S, SPEECH_CHANNELS)
        # The first is waited for, so that the link can send the sentence again if the robot has gone.
        if first := await anext(chunks, None):
            await self._send_sound(first)
            self._playing = self.watch(self._feed(chunks))

    async def speak(self, speech_id: int, words: str) -> None:
        self._speaking = speech_id
        said = _call(self._voice.say, words)

        async def report_end() -> None:
            # A sentence that is cut may end in an error. A lost connection shows in the pulse.
            with suppress(RuntimeError):
                await said
            self._check_connection()
            self.report(Finished(speech_id))

        self.watch(report_end())
        self._check_connection()

    async def stop(self) -> None:
        self._speaking = None
        if self._playing:
            self._playing.cancel()
        await _call(self._voice.stopAll if self._options.speech == "text" else self._sound.flushAudioOutputs)

    async def nod(self, nod: Nod) -> None:
        try:
            self._dip = SHALLOWEST_NOD + (DEEPEST_NOD - SHALLOWEST_NOD) * positive(nod.depth)
            await self._move_head()
            await asyncio.sleep(NOD_DOWN_S)
        finally:
            self._dip = 0.0
        await self._move_head()

    async def look(self, look: Look) -> None:
        self._gaze = look
        await self._move_head()

    async def express(self, expression: Express) -> None:
        await _call(self._leds.fadeRGB, "FaceLeds", _eye_colour(expression), 0.2)

    async def _rest(self) -> None:
        self._dip = 0.0
        await asyncio.gather(self.stop(), self.look(Look()), self.express(Express()), return_exceptions=True)
        await asyncio.gather(*(_call(*call) for call in self._undo), return_exceptions=True)

    async def _take_head(self) -> None:
        # Waking a resting robot would make it stand up, so only its neck is stiffened.
        if not await _call(self._motion.robotIsWakeUp):
            self._undo.append((self._motion.setStiffnesses, "Head", 0.0))
            await _call(self._motion.setStiffnesses, "Head", 1.0)
        # The built-in gaze, on the versions that have it, would fight ours.
        with suppress(RuntimeError, AttributeError):
            awareness = await _call(self._session.service, "ALBasicAwareness")
            if await _call(awareness.isAwarenessRunning):
                self._undo.append((awareness.startAwareness,))
                await _call(awareness.stopAwareness)

    async def _open_voice(self) -> None:
        self._voice = await _call(self._session.service, "ALTextToSpeech")
        if self._options.language:
            await _call(self._voice.setLanguage, self._options.language)
        memory = await _call(self._session.service, "ALMemory")
        # The events stop once the subscriber is collected.
        self._text_started = await _call(memory.subscriber, "ALTextToSpeech/TextStarted")
        await _call(self._text_started.signal.connect, _for_qi(self._on_text_started))

    def _on_text_started(self, started: int) -> None:
        if started and self._speaking is not None:
            self.report(Started(self._speaking))

    async def _open_microphone(self) -> None:
        # The robot remembers a name that a crashed client left behind.
        name = f"Aizuchi{secrets.token_hex(4)}"
        self._ear = _Ear(_for_qi(self._on_microphone))
        await _call(self._session.registerService, name, self._ear)
        await _call(self._sound.setClientPreferences, name, MICROPHONE_RATE, FRONT_MICROPHONE, 0)
        self._undo.append((self._sound.unsubscribe, name))
        await _call(self._sound.subscribe, name)

    def _on_microphone(self, pcm: bytes) -> None:
        self.report(from_pcm(pcm, MICROPHONE_RATE))

    async def _feed(self, chunks: AsyncIterator[bytes]) -> None:
        async for chunk in chunks:
            await self._send_sound(chunk)

    async def _send_sound(self, chunk: bytes) -> None:
        if not await _call(self._sound.sendRemoteBufferToOutput, len(chunk) // FRAME_BYTES, chunk):
            raise ConnectionError("it refuses our sound")

    async def _move_head(self) -> None:
        angles = [clamp(self._gaze.yaw, MAX_YAW), clamp(self._gaze.pitch, MAX_PITCH) + self._dip]
        await _call(self._motion.setAngles, ["HeadYaw", "HeadPitch"], angles, HEAD_SPEED)

    def _check_connection(self) -> None:
        if not self._session.isConnected():
            raise ConnectionError("it closed the connection")

    async def _feel_pulse(self) -> None:
        """A pulled cable closes no socket, so only a question shows that the robot is gone."""
        while True:
            await asyncio.sleep(PULSE_S)
            self._check_connection()
            async with asyncio.timeout(PULSE_TIMEOUT_S):
                await _call(self._motion.robotIsWakeUp)


class _Ear:
    """The service that the robot calls with each block from its microphone."""

    def __init__(self, hear: Callable[[bytes], None]) -> None:
        self._hear = hear

    def processRemote(self, channels: int, samples: int, timestamp: object, buffer: bytearray | str) -> None:
        # A robot sends qi's raw type. A simulator written in Python can only send a string.
        self._hear(buffer.encode() if isinstance(buffer, str) else bytes(buffer))


def _for_qi(method: Callable[[Any], None]) -> Callable[[Any], None]:
    """Weakly held: the garbage collector cannot see through qi, so a cycle would keep the whole session alive."""
    reference = weakref.WeakMethod(method)
    return on_this_loop(lambda value: (alive := reference()) and alive(value))


def _call(method: Any, *arguments: object) -> asyncio.Future[Any]:
    """Start a qi call without blocking the event loop."""
    result: asyncio.Future[Any] = asyncio.get_running_loop().create_future()

    def settle(future: Any) -> None:
        if not result.done():
            try:
                result.set_result(future.value())
            except RuntimeError as error:
                result.set_exception(error)

    method(*arguments, _async=True).addCallback(on_this_loop(settle))
    return result


def _eye_colour(expression: Express) -> int:
    """0xRRGGBB: white at rest, amber when glad, blue when sad, and dimmer when calm."""
    glad, sad = positive(expression.valence), positive(-expression.valence)
    brightness = 255 * (1 - 0.6 * positive(-expression.arousal))
    channels = 1 - 0.9 * sad, 1 - 0.3 * glad - 0.6 * sad, 1 - 0.9 * glad
    return int.from_bytes(round(brightness * channel) for channel in channels)
