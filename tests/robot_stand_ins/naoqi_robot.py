"""NAOqi's services, behind the maker's own `qi` library. Run with the port to listen on."""

import ast
import sys
import threading
import time

import qi

from robot_stand_ins.acting import MICROPHONE_BLOCK, MICROPHONE_BLOCK_S, ReportingActor

actor = ReportingActor()
session = qi.Session()


class Subscriber:
    def __init__(self):
        self.signal = qi.Signal("(m)")


text_started = Subscriber()


class ALMemory:
    def subscriber(self, key):
        return {"ALTextToSpeech/TextStarted": text_started}[key]


@qi.multiThreaded()
class ALTextToSpeech:
    _cut = threading.Event()

    def say(self, text):
        self._cut = cut = threading.Event()
        seconds = actor.begin(text)
        text_started.signal(1)
        cut.wait(seconds)

    def stopAll(self):
        actor.hush()
        self._cut.set()

    def setLanguage(self, language):
        if language != "English":
            raise RuntimeError(f"{language} is not installed")


class ALAudioDevice:
    _subscribed = None

    def sendRemoteBufferToOutput(self, frames, data):
        # qi hands Python a string: the text if the bytes are UTF-8, and otherwise their printed form.
        pcm = ast.literal_eval(data) if data.startswith(("b'", 'b"')) else data.encode()
        if frames > 16384 or len(pcm) != 4 * frames:
            return False
        if time.monotonic() > actor.state["speaking_until"]:
            actor.begin()
        actor.play(frames / 48_000)
        return True

    def flushAudioOutputs(self):
        actor.hush()

    def setClientPreferences(self, name, rate, channel, deinterleaved):
        if (rate, channel) != (16_000, 3):
            raise RuntimeError("Unsupported format")

    def subscribe(self, name):
        self._subscribed = name
        actor.set(subscribed=True)
        threading.Thread(target=self._stream, args=(name,), daemon=True).start()

    def unsubscribe(self, name):
        self._subscribed = None
        actor.set(subscribed=False)

    def _stream(self, name):
        client, due = session.service(name), time.monotonic()
        while self._subscribed == name:
            client.processRemote(1, len(MICROPHONE_BLOCK) // 2, [0, 0], MICROPHONE_BLOCK, _async=True)
            due += MICROPHONE_BLOCK_S
            time.sleep(max(0, due - time.monotonic()))


class ALMotion:
    def robotIsWakeUp(self):
        return False

    def setStiffnesses(self, names, stiffness):
        actor.set(stiffness={names: stiffness})

    def setAngles(self, names, angles, speed):
        if actor.state["stiffness"]["Head"] and not actor.state["aware"]:
            joints = dict(zip(names, angles, strict=True))
            actor.turn(joints["HeadYaw"], joints["HeadPitch"])


class ALBasicAwareness:
    def isAwarenessRunning(self):
        return actor.state["aware"]

    def startAwareness(self):
        actor.set(aware=True)

    def stopAwareness(self):
        actor.set(aware=False)


class ALLeds:
    def fadeRGB(self, group, colour, seconds):
        red, _, blue = colour.to_bytes(3)
        actor.set(valence=red - blue)


qi.logging.setLevel(qi.logging.SILENT)
session.listenStandalone(f"tcp://127.0.0.1:{sys.argv[1]}")
actor.state.update(stiffness={"Head": 0.0}, aware=True)
services = [kind() for kind in (ALMemory, ALTextToSpeech, ALAudioDevice, ALBasicAwareness, ALLeds, ALMotion)]
for service in services:
    session.registerService(type(service).__name__, service)
actor.set()
sys.stdin.read()
