"""Drives a bare floor: no device, no model, no sleep."""

import heapq
import re
from dataclasses import replace
from itertools import count

import numpy as np

from aizuchi.robot_adapters.interface import Stop
from aizuchi.runtime.floor import messages as m
from aizuchi.runtime.floor.floor import Floor
from aizuchi.runtime.floor.manner import Manner
from aizuchi.runtime.operator import NewVisitor
from aizuchi.runtime.responders.interface import Reply
from aizuchi.runtime.speaking.sound import Sound

WORD_S = 0.25
LEAD_S = 0.03


def sound(text):
    words = len(text.split())
    return Sound(text, np.zeros(words * 25, np.float32), 100, tuple(WORD_S * (n + 1) for n in range(words)))


MANNER = Manner(
    apology=sound("Sorry."),
    backchannels=(sound("Mm-hm."), sound("Right.")),
    fillers=(sound("Um,"),),
    murmurs=re.compile("mm|hm|yeah|okay"),
    stop_words=frozenset({"stop"}),
)


class Rig:
    def __init__(self, respond=None, **manner):
        self.floor = Floor(replace(MANNER, **manner))
        self.respond = respond or (lambda request: Reply(f"Re {request.heard}" if request.heard else ""))
        self.delay = lambda job: 0.05
        """None loses the job."""
        self.fails = lambda job: False
        self.extra_s = lambda text: 0.0
        self.tick = m.Tick(LEAD_S)
        self.now = 0.0
        self.actions, self.requests = [], []
        self.sounding = None
        self._words, self._coming, self._order = [], [], count()
        self.feed(NewVisitor())

    def notes(self, kind):
        return [a.fields for _, a in self.actions if isinstance(a, m.Note) and a.type == kind]

    def of(self, kind):
        return [action for _, action in self.actions if isinstance(action, kind)]

    @property
    def spoken(self):
        return [play.sound.text for play in self.of(m.Play)]

    def say(self, text, seconds=1.0):
        onset = self.now
        self._words.append((onset, text))
        self.feed(m.SpeechStarted(onset))
        self.wait(seconds)
        self.feed(m.SpeechStopped(self.now))
        return self.now

    def wait(self, seconds):
        for _ in range(round(seconds * 100)):
            self.now = round(self.now + 0.01, 2)
            while self._coming and self._coming[0][0] <= self.now + 1e-9:
                self.feed(heapq.heappop(self._coming)[2])
            self.feed(self.tick)

    def feed(self, event):
        if isinstance(event, m.SoundEnded) and self.sounding == event.id:
            self.sounding = None
        for action in self.floor.handle(self.now, event):
            self.actions.append((self.now, action))
            if isinstance(action, m.Job) and (delay := self.delay(action)) is not None:
                self._later(self.now + delay, m.Failed(action.job, "boom") if self.fails(action) else self._do(action))
            elif isinstance(action, m.Play):
                assert self.sounding is None, "two things at once"
                self.sounding = action.id
                self._later(self.now, m.SoundStarted(action.id, action.start))
                end = action.start + action.sound.duration
                self._later(end, m.SoundEnded(action.id, end))
            elif isinstance(action, Stop):
                self.sounding = None

    def _do(self, job):
        if isinstance(job, m.Recognise):
            onsets = {onset for onset, _ in job.spans}
            text = " ".join(text for onset, text in self._words if onset in onsets and text)
            return m.Recognised(job.job, text, self.extra_s(text))
        if isinstance(job, m.Respond):
            self.requests.append(job.request)
            reply = self.respond(job.request)
            return m.Responded(job.job, reply, bool(reply.rest))
        return m.Synthesised(job.job, sound(job.text))

    def _later(self, at, event):
        heapq.heappush(self._coming, (at, next(self._order), event))
