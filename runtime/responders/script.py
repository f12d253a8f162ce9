"""Runs the flow under a scenario's `script` key. docs/scenarios.md describes the format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from aizuchi.runtime.responders.interface import Reply, Request, Responder
from aizuchi.runtime.responders.script_file import BLANK, FILLER, OPTIONAL, Branch, Line, load_script
from aizuchi.runtime.responders.script_words import Understanding
from aizuchi.runtime.responders.text import sentences
from aizuchi.runtime.responders.wording import load_wording
from aizuchi.runtime.settings import plain_key

SOURCE = "script"
LONG_FROM = 0.5
FILLER_MARK = "\0"


@dataclass(frozen=True)
class Progress:
    """Where one visitor is in the script."""

    state: str
    values: Mapping[str, str]
    visited: frozenset[str] = frozenset()
    turns: int = 0
    """Free turns or retries spent in this state."""
    free_state: Any = field(default=None, repr=False)


class ScriptResponder:
    def __init__(self, path: Path, free_talk: Responder, language: Path) -> None:
        self._script = script = load_script(path)
        self._free_talk = free_talk
        self._wording = load_wording(language)
        self._understanding = Understanding(language, {text for _, b in script.branches() for text in b.when})

    @property
    def lines(self) -> list[str]:
        """Every wording, for an operator to pick from. What a visitor would have supplied is left out."""
        filled = (_fill(text, self._script.values) for _, text in self._script.texts())
        return list(dict.fromkeys(_unmark(text)[0] for text in filled))

    def respond(self, request: Request) -> Reply:
        progress = self._progress(request)
        if progress is None:
            return self._enter(self._script.first, Progress("", self._script.values), request)
        if request.cue == "turn":
            return self._take_answer(progress, request)
        if request.cue == "opening":
            return Reply("", source=SOURCE, state=progress)
        if target := self._script.states[progress.state].on_timeout:
            return self._enter(target, progress, request)
        # One nudge only: whether the visitor has left is for the session to judge.
        return replace(self._ask_again(progress, self._understanding.pack.nudge), timeout_s=None)

    def expects(self, request: Request) -> bool:
        progress = self._progress(request)
        return progress is not None and self._branch(progress, request.heard, loosely=False) is not None

    def resume(self, request: Request) -> Reply:
        progress = self._progress(request)
        return self._ask_again(progress, "") if progress else self.respond(request)

    def _progress(self, request: Request) -> Progress | None:
        """None before the first line and after the last."""
        progress = request.state
        return progress if isinstance(progress, Progress) and not self._script.states[progress.state].end else None

    def _branch(self, progress: Progress, heard: str, loosely: bool) -> Branch | None:
        state, choose = self._script.states[progress.state], self._understanding.choose
        # A story may well contain the words of a request to stop, so `anytime` is only matched strictly.
        for branches in (state.branches, self._script.anytime):
            if (index := choose(heard, [branch.when for branch in branches], loosely=False)) is not None:
                return branches[index]
        if not loosely:
            return None
        # In free talk, "I don't sleep well" is a story and not a no.
        ignored = self._understanding.pack.answers if state.free_talk else {}
        index = choose(heard, [[text for text in b.when if text.lower() not in ignored] for b in state.branches])
        return None if index is None else state.branches[index]

    def _take_answer(self, progress: Progress, request: Request) -> Reply:
        state = self._script.states[progress.state]
        branch = self._branch(progress, request.heard, loosely=True)
        if branch is None or branch in state.branches:
            progress = self._remember(progress, request.heard)
        if branch:
            progress = replace(progress, values={**progress.values, **branch.set})
            lead = _say(branch.say, progress, request)
            reply = (
                self._enter(branch.next, progress, request, lead) if branch.next else self._ask_again(progress, lead)
            )
            return replace(reply, gesture=branch.gesture or reply.gesture)
        progress = replace(progress, turns=progress.turns + 1)
        if state.free_talk:
            return self._talk_freely(progress, request)
        if progress.turns <= state.retries:
            return self._ask_again(progress, self._understanding.pack.misheard)
        return self._enter(str(state.next), progress, request)

    def _remember(self, progress: Progress, heard: str) -> Progress:
        state, values = self._script.states[progress.state], dict(progress.values)
        for key, find in (
            (state.remember, self._understanding.answer),
            (state.remember_name, self._understanding.name),
        ):
            # The robot says these aloud, so a visitor must not be able to put an insult in its mouth.
            if key and (found := find(heard)) and not self._wording.insults_someone(found):
                values[key] = found.replace(FILLER_MARK, "")
        return replace(progress, values=values)

    def _talk_freely(self, progress: Progress, request: Request) -> Reply:
        state = self._script.states[progress.state]
        last = progress.turns >= state.free_talk
        # A short reply is often only a question, which the last free turn cannot use.
        amount = 1.0 if last else request.utterance_amount
        free = self._free_talk.respond(replace(request, state=progress.free_state, utterance_amount=amount))
        progress = replace(progress, free_state=free.state)
        if not last:
            return replace(free, state=progress, timeout_s=self._timeout(progress))
        # The script asks the next question, so the free reply keeps only its first comment.
        comments = (s for s in sentences(" ".join([free.text, *free.rest])) if not s.endswith("?"))
        comment = next(comments, self._understanding.pack.acknowledgement)
        reply = self._enter(str(state.next), progress, request, comment)
        return replace(reply, emotion=free.emotion, alert=free.alert)

    def _enter(self, name: str, progress: Progress, request: Request, lead: str = "") -> Reply:
        """Says the line of `name`, and of the states after it up to one that waits or ends."""
        said, gesture = [lead], None
        while True:
            state = self._script.states[name]
            if state.if_visited and name in progress.visited:
                name = state.if_visited
                continue
            progress = replace(progress, state=name, visited=progress.visited | {name}, turns=0)
            said.append(_say(state.say, progress, request))
            gesture = gesture or state.gesture
            if state.wait or state.end:
                break
            name = str(state.next)
        if state.say is None and request.cue == "turn" and not any(said):
            return self._talk_freely(replace(progress, turns=1), request)
        return replace(self._reply(" ".join(said), progress), gesture=gesture, ends_visit=state.end)

    def _ask_again(self, progress: Progress, lead: str) -> Reply:
        state = self._script.states[progress.state]
        # Once free talk has begun, the state's own question is no longer the open one.
        if state.say is None or (state.free_talk and progress.turns):
            return self._reply(lead, progress)
        question = sentences(_fill(state.say.short, progress.values))[-1:]
        again = [_fill(state.again, progress.values)] if state.again else question
        return self._reply(" ".join([lead, *again]), progress)

    def _reply(self, marked: str, progress: Progress) -> Reply:
        text, positions = _unmark(marked)
        timeout_s = self._timeout(progress)
        return Reply(text, source=SOURCE, state=progress, filler_positions=positions or None, timeout_s=timeout_s)

    def _timeout(self, progress: Progress) -> float | None:
        state = self._script.states[progress.state]
        # The first line may be said to an empty room, which should not be nudged.
        shared = None if state.end or progress.state == self._script.first else self._script.timeout_s
        return state.timeout_s or shared


def _say(line: Line | None, progress: Progress, request: Request) -> str:
    if line is None:
        return ""
    return _fill(line.long if request.utterance_amount >= LONG_FROM else line.short, progress.values)


def _fill(template: str, values: Mapping[str, str]) -> str:
    """A missing value takes with it the comma before it, or the whole of the [optional part] that it stands in."""
    known = {**{name: value for name, value in values.items() if value}, FILLER: FILLER_MARK}

    def optional(part: re.Match[str]) -> str:
        return part[1] if all(plain_key(name) in known for name in BLANK.findall(part[1])) else ""

    def blank(found: re.Match[str]) -> str:
        value = known.get(plain_key(found[2]))
        return found[1] + value if value else ""

    return re.sub(r"(,? ?)" + BLANK.pattern, blank, OPTIONAL.sub(optional, template))


def _unmark(marked: str) -> tuple[str, tuple[int, ...]]:
    """The text without its filler marks, and the offsets of the words that they stood before."""
    text, positions = "", []
    for token in marked.replace(FILLER_MARK, f" {FILLER_MARK} ").split():
        if token == FILLER_MARK:
            positions.append(len(text))
        else:
            text += token + " "
    return text.strip(), tuple(at for at in dict.fromkeys(positions) if at < len(text))
