"""The `script` key of a scenario: its schema, and the checks made when it loads."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, field_validator, model_validator

from aizuchi.models.errors import UserError
from aizuchi.runtime.settings import Settings, plain_key, suggest
from aizuchi.runtime.yaml_files import Document, Place, read_yaml

BLANK = re.compile(r"\{([^{}]*)\}")
OPTIONAL = re.compile(r"\[([^\[\]]*)\]")
FILLER = "filler"
MAX_STATES = 1000
MAX_EXAMPLES = 2000
MAX_LINE_CHARACTERS = 2000


def _name(value: Any) -> Any:
    return plain_key(value) if isinstance(value, str) else value


Name = Annotated[str, BeforeValidator(_name)]
Gesture = Annotated[Literal["nod", "bow", "look_away", "smile", "concern"], BeforeValidator(_name)]
Text = Annotated[str, Field(min_length=1, max_length=MAX_LINE_CHARACTERS)]
Seconds = Annotated[float, Field(gt=0, le=3600)]


class Line(Settings):
    short: Text = Field(description="The wording below an utterance amount of 0.5.")
    long: Text = Field(description="The wording from 0.5 up.")


Wording = Annotated[
    Line, BeforeValidator(lambda text: {"short": text, "long": text} if isinstance(text, str) else text)
]


class Branch(Settings):
    when: Annotated[list[Text], BeforeValidator(lambda text: [text] if isinstance(text, str) else text)] = Field(
        min_length=1, description="Words or example answers. `yes`, `no` and `unsure` stand for their usual wordings."
    )
    say: Wording | None = Field(None, description="Said before the next state's line.")
    gesture: Gesture | None = Field(None, description="Made in place of the next state's.")
    set: dict[Name, str] = Field({}, description="Values to remember.")
    next: Name | None = Field(None, description="Where to go. Without it, the open question is asked again.")


class State(Settings):
    say: Wording | None = Field(None, description="The line: one text, or `short` and `long`.")
    again: Text | None = Field(None, description="The question when asked again. By default, the last sentence.")
    gesture: Gesture | None = Field(None, description="Made with the line.")
    wait: bool = Field(True, description="`no` goes straight on to `next`, without waiting for an answer.")
    remember: Name | None = Field(None, description="Keeps the answer, for use as `{that_name}`.")
    remember_name: Name | None = Field(None, description="Keeps the person's name from the answer.")
    branches: list[Branch] = Field([], description="Where particular answers lead.")
    retries: int = Field(0, ge=0, le=10, description="How often to ask again when no branch fits.")
    free_talk: int = Field(0, ge=0, le=1000, description="How many turns Emo-HRED answers before `next`.")
    next: Name | None = Field(None, description="Where any other answer leads.")
    timeout_s: Seconds | None = Field(None, description="How long a silence may last. By default, the script's.")
    on_timeout: Name | None = Field(None, description="Where silence leads. Without it, the robot asks once more.")
    if_visited: Name | None = Field(None, description="Where to go instead, if this visitor has been here.")
    end: bool = Field(False, description="The visit ends after this line.")

    @model_validator(mode="after")
    def _check_exits(self) -> Self:
        if not self.end and self.next is None:
            raise ValueError("a dead end; add 'next: STATE' for any other answer, or 'end: yes'")
        listening = {
            "remember",
            "remember_name",
            "branches",
            "retries",
            "free_talk",
            "timeout_s",
            "on_timeout",
            "again",
        }
        unused = self.model_fields_set & (listening | {"next"} if self.end else set() if self.wait else listening)
        if unused:
            raise ValueError(f"'{min(unused)}' has no effect beside '{'end' if self.end else 'wait: no'}'; remove one")
        if self.say is None and (self.end or (self.wait and not self.free_talk)):
            raise ValueError("nothing is said here; add 'say: TEXT'")
        return self


class Script(Settings):
    states: dict[Name, State] = Field(min_length=1, max_length=MAX_STATES, description="The steps, by name.")
    start: Name | None = Field(None, description="The state that opens each visit. By default, the first.")
    timeout_s: Seconds | None = Field(None, description="How long a silence may last after any line but the first.")
    values: dict[Name, str] = Field({}, description="Values that lines can use from the start.")
    anytime: list[Branch] = Field([], description="Branches open in every state, after its own.")

    @field_validator("states", mode="before")
    @classmethod
    def _keep_every_state(cls, states: Any) -> Any:
        if not isinstance(states, dict):
            return states
        seen = set()
        for name in states:
            if plain_key(name) in seen:
                raise ValueError(f"'{name}' is given twice; names ignore letter case")
            seen.add(plain_key(name))
        return {name: state or {} for name, state in states.items()}

    @property
    def first(self) -> str:
        return self.start or next(iter(self.states))

    def branches(self) -> Iterator[tuple[Place, Branch]]:
        for name, state in self.states.items():
            yield from ((("states", name, "branches", at), branch) for at, branch in enumerate(state.branches))
        yield from ((("anytime", at), branch) for at, branch in enumerate(self.anytime))

    def steps(self) -> Iterator[tuple[Place, State | Branch]]:
        yield from ((("states", name), state) for name, state in self.states.items())
        yield from self.branches()

    def texts(self) -> Iterator[tuple[Place, str]]:
        for place, step in self.steps():
            if step.say:
                yield (*place, "say", "short"), step.say.short
                yield (*place, "say", "long"), step.say.long
            if isinstance(step, State) and step.again:
                yield (*place, "again"), step.again


class _Scenario(BaseModel):
    script: Script


def load_script(path: Path) -> Script:
    document = read_yaml(path)
    keys = {plain_key(key): value for key, value in document.data.items()} if isinstance(document.data, dict) else {}
    if not keys.get("script"):
        raise UserError(f"{path} has no 'script' key with states under it. See docs/scenarios.md for an example.")
    script = Document(document.name, {"script": keys["script"]}, document.lines).validate(_Scenario).script
    for check in (_unknown_states, _bad_blanks, _dead_ends, _endless_lines):
        for place, message in check(script):
            raise document.error(("script", *place), message)
    if sum(len(branch.when) for _, branch in script.branches()) > MAX_EXAMPLES:
        raise document.error(("script",), f"more than {MAX_EXAMPLES} examples under 'when', which is the limit")
    return script


Faults = Iterator[tuple[Place, str]]


def _exits(step: State | Branch) -> dict[str, str]:
    return {key: target for key in ("next", "on_timeout", "if_visited") if (target := getattr(step, key, None))}


def _unknown_states(script: Script) -> Faults:
    named = [((*place, key), target) for place, step in script.steps() for key, target in _exits(step).items()]
    for place, target in [(("start",), script.first), *named]:
        if target not in script.states:
            yield place, f"unknown state '{target}'; {suggest(target, list(script.states))}"


def _bad_blanks(script: Script) -> Faults:
    kept = {name for state in script.states.values() for name in (state.remember, state.remember_name) if name}
    known = {FILLER, *script.values, *kept, *(name for _, branch in script.branches() for name in branch.set)}
    for place, text in script.texts():
        for name in BLANK.findall(text):
            if plain_key(name) not in known:
                yield place, f"nothing remembers '{{{name}}}'; {suggest(name, sorted(known))}"
        if stray := re.search(r"[{}\[\]]", OPTIONAL.sub(r"\1", BLANK.sub("", text))):
            yield place, f"'{stray[0]}' has no partner; close it or remove it"


def _dead_ends(script: Script) -> Faults:
    """States from which no answer leads to an end."""
    sources: dict[str, list[str]] = {name: [] for name in script.states}
    for name, state in script.states.items():
        steps: list[State | Branch] = [state, *state.branches]
        for step in steps:
            for target in _exits(step).values():
                sources[target].append(name)
    pending = [name for name, state in script.states.items() if state.end]
    ending = set(pending)
    while pending:
        earlier = set(sources[pending.pop()]) - ending
        ending |= earlier
        pending += earlier
    # The last in the file is usually the one that should have led on.
    for name in reversed(script.states):
        if name not in ending:
            yield ("states", name), f"'{name}' is a dead end; no path from it reaches a state with 'end: yes'"


def _endless_lines(script: Script) -> Faults:
    """Circles in which the robot would never wait for the person, once every state in them has been visited."""
    onward = {
        name: state.if_visited or (None if state.wait or state.end else state.next)
        for name, state in script.states.items()
    }
    for name in onward:
        current: str | None = name
        seen = set()
        while current is not None and current not in seen:
            seen.add(current)
            current = onward[current]
        if current == name:
            yield ("states", name), f"'{name}' leads back to itself without waiting for an answer; break the circle"
