"""What every stand-in does with its orders. Only the standard library, since some run beside an SDK."""

import json
import math
import sys
import threading
import time
from array import array

SECONDS_A_LETTER = 0.05
NOD_PITCH = 0.06
MICROPHONE_BLOCK_S = 0.05
# A hum too faint to be taken for speech. Every byte is below 128, because qi's Python end can only send text.
MICROPHONE_BLOCK = array("h", (round(8 + 8 * math.sin(i / 5)) for i in range(800))).tobytes()


class Actor:
    """Keeps the fields of a conformance `Body`."""

    def __init__(self):
        self.state = {"spoken": [], "nods": 0} | dict.fromkeys(
            ("sound_s", "speaking_until", "yaw", "pitch", "valence"), 0.0
        )

    def set(self, **changes):
        self.state.update(changes)

    def begin(self, text=""):
        """Returns how long the text takes."""
        seconds = SECONDS_A_LETTER * len(text)
        until = max(self.state["speaking_until"], time.monotonic()) + seconds
        self.set(spoken=[*self.state["spoken"], text], speaking_until=until)
        return seconds

    def play(self, seconds):
        until = max(self.state["speaking_until"], time.monotonic()) + seconds
        self.set(sound_s=self.state["sound_s"] + seconds, speaking_until=until)

    def hush(self):
        self.set(speaking_until=0.0)

    def nod(self):
        self.set(nods=self.state["nods"] + 1)

    def turn(self, yaw, pitch):
        """For robots that are given a nod as angles."""
        if self.state["pitch"] < NOD_PITCH <= pitch:
            self.nod()
        self.set(yaw=yaw, pitch=pitch)


class ReportingActor(Actor):
    """In a process of its own: each change goes to stdout as a line of JSON."""

    _lock = threading.Lock()

    def set(self, **changes):
        with self._lock:
            super().set(**changes)
            sys.stdout.write(f"STATE {json.dumps(self.state)}\n")
            sys.stdout.flush()
