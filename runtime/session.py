"""Feeds the floor and carries out its actions.

This much is the same in a live session (`live.py`) and in virtual time (`virtual.py`). Each of those supplies the
frames, runs the jobs and reaches the robot in its own way.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from onnxruntime import RunOptions

from aizuchi.models.audio import FRAME_S, Samples
from aizuchi.models.errors import UserError
from aizuchi.robot_adapters.interface import Command, Nod, Notify, Stop, Typed
from aizuchi.runtime import operator
from aizuchi.runtime.character import Behaviours
from aizuchi.runtime.config import MAX_TEXT, Config
from aizuchi.runtime.config_file import ConfigSource
from aizuchi.runtime.floor import messages as m
from aizuchi.runtime.floor.floor import Floor
from aizuchi.runtime.observers import Observer, Observers
from aizuchi.runtime.parts import Parts, weights_in_use
from aizuchi.runtime.persona import Persona
from aizuchi.runtime.recorder import Recorder
from aizuchi.runtime.recording import FORMAT, TIMES, Event
from aizuchi.runtime.responders.build import Dialogue, build_dialogue
from aizuchi.runtime.speaking.playlist import ECHO_TAIL_S, Playlist
from aizuchi.runtime.timeline import SILENCE

TICK_FRAMES = 10
MAX_STREAMED_SENTENCES = 100


class Session(ABC):
    _plays_unfinished = False
    """Only our own loudspeaker can begin a sound whose end is still being made."""

    def __init__(self, source: ConfigSource, config: Config, parts: Parts, half_duplex: bool = False) -> None:
        self.now = 0.0
        self._source, self._parts, self._half_duplex = source, parts, half_duplex
        self._persona = Persona(config, parts.voice)
        self._floor = Floor(self._persona.manner(half_duplex))
        self._playlist = Playlist()
        self._observers = Observers()
        self._recorder = Recorder(config.record, self.header) if config.record else None
        self._inbox: deque[m.Event] = deque()
        self._frames = 0
        self._spoke_until = -ECHO_TAIL_S
        self._volume = config.voice.volume
        self._muted = self._pressed = self._wizard = False
        self._health: dict[str, bool] = {}
        self._timed_jobs: dict[str, int] = {}

    @property
    def config(self) -> Config:
        return self._persona.config

    @property
    def lines(self) -> list[str]:
        """The scenario's lines, for a wizard to pick from."""
        return self._parts.dialogue.lines

    def observe(self, observer: Observer) -> Callable[[], None]:
        """`observer` gets every event from now on, and must not block. Call the result to stop."""
        return self._observers.add(observer)

    def header(self) -> Event:
        """The first event of a recording."""
        config = self.config
        about = {"format": FORMAT, "version": version("aizuchi"), "config": config.model_dump(mode="json")}
        return {"t": 0.0, "type": "session", **about, "seed": config.seed, "weights": weights_in_use(config)}

    def command(self, command: operator.OperatorCommand) -> None:
        match command:
            case Typed(text) | operator.Speak(text):
                if len(text) > MAX_TEXT:
                    raise UserError(f"That text has {len(text)} characters. The limit is {MAX_TEXT}.")
                if text.strip():
                    self._feed(replace(command, text=" ".join(text.split())))
            case Stop() | operator.Approve() | operator.NewVisitor():
                self._feed(command)
            case Nod():
                self._tell_robot(command)
            case operator.SetTraits(traits):
                self._set_traits(traits)
            case operator.LoadScenario(name):
                self._load_scenario(replace(self._source, name=name or self._source.name))
            case _:
                self._switch(command)

    @abstractmethod
    def _submit(self, job: m.Job) -> None: ...

    @abstractmethod
    def _play(self, order: m.Play) -> None:
        """Place the sound, tell the robot, and have the floor told when it starts and ends."""

    @abstractmethod
    def _tell_robot(self, command: Command) -> None: ...

    @abstractmethod
    def lead_s(self) -> float:
        """From a sound at the microphone to the earliest moment at which the robot could answer it."""

    def _load_scenario(self, source: ConfigSource) -> None:
        self._adopt(source, *self._prepare(source))

    def _step(self, person: Samples, robot: Samples) -> None:
        """Takes 10 ms of the microphone, free of echo, and what the robot played meanwhile."""
        self._frames += 1
        now = self.now = self._frames * FRAME_S
        hearing, audible = self._parts.hearing, self._playlist.audible(now)
        holding = self.config.hearing.hold_to_talk
        off = self._muted or (holding and not self._pressed)
        if self._recorder:
            self._recorder.sound(now, SILENCE if off else person, robot)
        deaf = off or not self._floor.listening or (self._half_duplex and now < self._spoke_until + ECHO_TAIL_S)
        if edge := hearing.hear(person, now, audible, deaf):
            self._feed(edge)
        for number, end in self._playlist.finished(now):
            self._played(number, end)
        if self._frames % TICK_FRAMES == 0:
            self._tick()
        self._feed(m.Tick(self.lead_s(), hearing.stirring, holding and self._pressed))

    def _played(self, number: int, end: float) -> None:
        self._feed(m.SoundEnded(number, end))

    def _tick(self) -> None:
        hearing = self._parts.hearing
        probability = hearing.backchannels.probability()
        threshold = hearing.backchannels.threshold(self._persona.controls.backchannel)
        level_db = round(hearing.level_db, 1)
        self._note("tick", level_db=level_db, backchannel=probability, threshold=min(threshold, 1.0))
        if probability >= threshold:
            self._feed(m.BackchannelCue())
        if self._recorder and self._set_health("recording", not self._recorder.failure, self._recorder.failure):
            self._note_status()

    def _feed(self, event: m.Event) -> None:
        """An action may lead straight to another event, which waits its turn."""
        self._inbox.append(event)
        if len(self._inbox) > 1:
            return
        while self._inbox:
            try:
                for action in self._floor.handle(self.now, self._inbox[0]):
                    self._carry_out(action)
            finally:
                self._inbox.popleft()

    def _carry_out(self, action: m.Action) -> None:
        if isinstance(action, m.Note):
            self._note(action.type, **action.fields)
            self._follow(action)
        elif isinstance(action, m.Job):
            self._submit(action)
        elif isinstance(action, m.Play):
            self._play(action)
        else:
            if isinstance(action, Stop):
                self._playlist.stop(self.now)
            self._tell_robot(action)

    def _follow(self, note: m.Note) -> None:
        hearing, fields = self._parts.hearing, note.fields
        if note.type == "transcript":
            hearing.backchannels.words(fields["text"])
        elif note.type in ("clause", "backchannel"):
            self._spoke_until = fields["end"]
            hearing.backchannels.robot_spoke(fields["start"], fields["end"], note.type == "backchannel")
        elif note.type == "visitor":
            hearing.forget_visitor()
            self._note("character", **self._persona.described())
            self._note_status()

    def _work(self, job: m.Job, run: RunOptions) -> Iterator[m.Result]:
        """On the job's own thread, in a live session."""
        if isinstance(job, m.Recognise):
            yield self._parts.hearing.recognise(job, run)
        elif isinstance(job, m.Synthesise):
            for sound in self._persona.voice.say(job.text, self._persona.speed, run):
                if self._plays_unfinished:
                    yield m.Synthesised(job.job, sound, more=True)
            yield m.Synthesised(job.job, sound)
        else:
            reply = self._parts.dialogue.responder.respond(replace(job.request, stale=lambda: bool(run.terminate)))
            yield m.Responded(job.job, reply, more=bool(reply.rest))
            if reply.rest:
                for _, sentence in zip(range(MAX_STREAMED_SENTENCES), reply.rest, strict=False):
                    yield m.Continued(job.job, sentence, more=True)
                yield m.Continued(job.job, "", more=False)

    def _deliver(self, result: m.Result, stage: str, seconds: float) -> None:
        if isinstance(result, m.Synthesised) and not result.more:
            self._playlist.refresh(result.sound)
        self._feed(result)
        if result.job > self._timed_jobs.get(stage, 0):
            self._timed_jobs[stage] = result.job
            self._note("latency", stage=stage, ms=round(seconds * 1000))

    def _note(self, kind: str, **fields: Any) -> None:
        event: Event = {"t": self.now, "type": kind, **fields}
        event.update((key, round(event[key], 3)) for key in TIMES if key in event)
        if self._recorder:
            self._recorder.event(event)
        self._observers.publish(event)
        if kind != "tick":
            self._tell_robot(Notify(event))

    def _note_status(self) -> None:
        recorder = self._recorder
        self._note(
            "status",
            recording=bool(recorder and recorder.wanted and not recorder.failure),
            muted=self._muted,
            volume=self._volume,
            wizard=self._wizard,
            hold_to_talk=self.config.hearing.hold_to_talk,
            scenario=Path(self._source.name or "").stem,
        )

    def _set_health(self, part: str, ok: bool, detail: str = "") -> bool:
        """Whether that is news."""
        changed, self._health[part] = self._health.get(part) != ok, ok
        if changed:
            self._note("health", part=part, ok=ok, detail=detail)
        return changed

    def _switch(self, command: operator.OperatorCommand) -> None:
        match command:
            case operator.SetVolume(volume):
                if not 0 <= volume <= 1:
                    raise UserError(f"The volume is {volume}. Give a number from 0 to 1.")
                self._volume = volume
            case operator.Mute(on):
                self._muted = on
            case operator.HoldToTalk(pressed):
                self._pressed = pressed
            case operator.Wizard(on):
                self._wizard = on
                self._feed(command)
            case operator.DeleteRecording() if self._recorder:
                self._recorder.delete()
        self._note_status()

    def _set_traits(self, traits: tuple[float, float, float]) -> None:
        if len(traits) != 3 or not all(0 <= trait <= 1 for trait in traits):
            raise UserError(f"The traits are {traits}. Give three numbers from 0 to 1.")
        character = self.config.character.model_copy(update={"traits": tuple(traits), "behaviours": Behaviours()})
        self._persona.adopt(self.config.model_copy(update={"character": character}))
        self._feed(self._persona.manner(self._half_duplex))
        self._note("character", **self._persona.described())

    def _prepare(self, source: ConfigSource) -> tuple[Persona, Dialogue]:
        """The slow part of changing scenario. Devices, robot and speech models stay as the session began."""
        loaded = source.load()
        changing = {key: getattr(loaded, key) for key in ("character", "controls", "responder", "guards", "turn")}
        voice = self.config.voice.model_copy(update={"pronunciations": loaded.voice.pronunciations})
        config = self.config.model_copy(update={**changing, "voice": voice})
        return Persona(config, self._parts.voice), build_dialogue(config)

    def _adopt(self, source: ConfigSource, persona: Persona, dialogue: Dialogue) -> None:
        self._source, self._persona, self._parts = source, persona, replace(self._parts, dialogue=dialogue)
        self._feed(persona.manner(self._half_duplex))
        self._feed(operator.NewVisitor())
