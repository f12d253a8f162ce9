"""Replies from a language model behind an OpenAI-compatible endpoint, with another responder to fall back on."""

import os
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from aizuchi.models.errors import UserError
from aizuchi.runtime.responders.interface import Reply, Request, Responder
from aizuchi.runtime.responders.llm_client import ChatStream, LlmFailure
from aizuchi.runtime.responders.text import SENTENCE_BREAK, sentences, words
from aizuchi.runtime.responders.wording import load_wording
from aizuchi.runtime.settings import Settings
from aizuchi.runtime.yaml_files import read_yaml

SOURCE = "llm"
ROLES = {"person": "user", "robot": "assistant"}
MAX_TURN_CHARACTERS = 2000
MAX_SENTENCE_CHARACTERS = 500
# Reasoning, stage directions, emphasis and list marks.
UNSPOKEN = re.compile(r"\*[^*]+\*(?=\s+[A-Z]|$)|[*#`\"\u201c\u201d]|^\s*(?:[-\u2022]|\d+\.)(?:\s|$)")
THOUGHT = re.compile(r"<think>.*?</think>", re.DOTALL)

Level = TypeVar("Level")
Levels = Annotated[list[str], Field(min_length=1)]


class LlmSettings(Settings):
    url: str = Field("http://127.0.0.1:8080/v1", description="The endpoint. What visitors say is sent there.")
    model: str = Field("default", description="The model's name on that server.")
    key_env: str = Field("", description="The name of the environment variable that holds the key, if one is needed.")
    instructions: str = Field("", max_length=20_000, description="Added to what the model is told, such as its role.")
    timeout_s: float = Field(2.0, gt=0, le=120, description="The longest wait for each sentence.")
    temperature: float = Field(0.7, ge=0, le=2, description="How freely the model samples.")
    max_tokens: int = Field(120, ge=1, le=10_000, description="The most that the model may write for one reply.")
    history_turns: int = Field(20, ge=0, le=1000, description="How many earlier turns the model is shown.")

    @field_validator("url")
    @classmethod
    def _check_url(cls, url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("expected an address such as http://127.0.0.1:8080/v1")
        if parts.username or parts.password or parts.query:
            raise ValueError("configs are recorded, so the address may hold no password or query; use key_env")
        return url.rstrip("/").removesuffix("/chat/completions")

    @field_validator("key_env")
    @classmethod
    def _check_variable(cls, name: str) -> str:
        if not re.fullmatch(r"([A-Z_][A-Z0-9_]*)?", name):
            raise ValueError("expected the name of an environment variable, such as OPENAI_API_KEY, and not the key")
        return name


class Length(Settings):
    sentences: int = Field(ge=1)
    ask: str


class Prompt(Settings):
    """The language pack's llm.yaml."""

    instructions: str
    extroversion: Levels
    instability: Levels
    politeness: Levels
    valence: Levels
    arousal: Levels
    lengths: list[Length] = Field(min_length=1)
    abbreviations: list[str]


@dataclass(frozen=True)
class Memory:
    fallback_state: Any = None
    failure: str | None = None
    """What the operator was last told, so that one outage raises one alert."""


class LlmResponder:
    """If `fallback` has an `emotion(request)` method, as Emo-HRED does, the model is told how the person seems."""

    def __init__(self, settings: LlmSettings, fallback: Responder, language: Path) -> None:
        self._settings = settings
        self._fallback = fallback
        self._emotion: Callable[[Request], tuple[float, float] | None] = getattr(fallback, "emotion", lambda _: None)
        self._prompt = read_yaml(language / "llm.yaml").validate(Prompt)
        self._wording = load_wording(language)
        self._key = _read_key(settings.key_env)

    def respond(self, request: Request) -> Reply:
        memory = request.state if isinstance(request.state, Memory) else Memory()
        if request.cue != "turn":
            return self._fall_back(request, memory, memory.failure)
        emotion = self._emotion(request)
        written = self._write(request, emotion)
        try:
            first = next(written, None)
        except LlmFailure as failure:
            if request.stale():
                return Reply("", source=SOURCE, state=memory)
            return self._fall_back(request, memory, f"The language model {failure}. Emo-HRED answers meanwhile.")
        if first is None:
            return self._fall_back(request, memory, None)
        return Reply(first, _until_failure(written), SOURCE, replace(memory, failure=None), emotion=emotion)

    def _fall_back(self, request: Request, memory: Memory, failure: str | None) -> Reply:
        reply = self._fallback.respond(replace(request, state=memory.fallback_state))
        news = failure if failure != memory.failure else None
        return replace(reply, state=Memory(reply.state, failure), alert=reply.alert or news)

    def _write(self, request: Request, emotion: tuple[float, float] | None) -> Iterator[str]:
        """The sentences that may be said. It stops at the first that may not, since later ones build on it."""
        settings = self._settings
        length = _level(self._prompt.lengths, request.utterance_amount)
        body = {
            "model": settings.model,
            "messages": self._messages(request, emotion or (0.0, 0.0), length),
            "temperature": settings.temperature,
            "max_tokens": settings.max_tokens,
        }
        said = {tuple(words(s)) for turn in request.history if turn.speaker == "robot" for s in sentences(turn.text)}
        left = length.sentences
        stream = ChatStream(f"{settings.url}/chat/completions", self._key, body, settings.timeout_s + 1)
        try:
            for sentence in self._sentences(stream, request.stale):
                if not self._allowed(sentence):
                    return
                if (spoken := tuple(words(sentence))) and spoken not in said:
                    said.add(spoken)
                    if not (left := left - 1):
                        stream.close()
                    yield sentence
                    if not left:
                        return
        finally:
            stream.close()

    def _allowed(self, sentence: str) -> bool:
        leaks_key = bool(self._key) and self._key in sentence
        unfit = self._wording.insults_someone(sentence) or self._wording.claims_human_life(sentence)
        return len(sentence) <= MAX_SENTENCE_CHARACTERS and not (leaks_key or unfit)

    def _messages(self, request: Request, emotion: tuple[float, float], length: Length) -> list[dict[str, str]]:
        prompt = self._prompt
        traits = map(_level, (prompt.extroversion, prompt.instability, prompt.politeness), request.traits)
        feeling = map(_level, (prompt.valence, prompt.arousal), [value + 0.5 for value in emotion])
        told = prompt.instructions.format(traits=", ".join(traits), emotion=", ".join(feeling), length=length.ask)
        messages = [{"role": "system", "content": f"{told} {self._settings.instructions}".strip()}]
        recent = request.history[max(len(request.history) - self._settings.history_turns, 0) :]
        # Many chat templates insist that the user speaks first and that the roles alternate.
        for role, text in [*((ROLES[turn.speaker], turn.text) for turn in recent), ("user", request.heard)]:
            if role == messages[-1]["role"]:
                messages[-1]["content"] += " " + text[-MAX_TURN_CHARACTERS:]
            elif role == "user" or len(messages) > 1:
                messages.append({"role": role, "content": text[-MAX_TURN_CHARACTERS:]})
        return messages

    def _sentences(self, stream: ChatStream, stale: Callable[[], bool]) -> Iterator[str]:
        pending = ""
        deadline = time.monotonic() + self._settings.timeout_s
        while (piece := stream.read(deadline, stale)) is not None:
            pending = THOUGHT.sub("", pending + piece)
            while "<think>" not in pending and (end := self._sentence_end(pending)):
                yield _spoken(pending[:end])
                pending = pending[end:]
                deadline = time.monotonic() + self._settings.timeout_s
        # What `max_tokens` cut off in mid-sentence is not said.
        if "<think>" not in pending and (not stream.cut_off or re.search(r"[.!?\u2026]\W*$", pending)):
            yield _spoken(pending)

    def _sentence_end(self, text: str) -> int:
        for found in SENTENCE_BREAK.finditer(text):
            last = text[: found.start()].rpartition(" ")[2]
            if last.lower().removesuffix(".") not in self._prompt.abbreviations:
                return found.end()
        return 0


def _spoken(sentence: str) -> str:
    return " ".join(UNSPOKEN.sub("", sentence.strip()).split())


def _level(levels: Sequence[Level], amount: float) -> Level:
    return levels[min(max(int(amount * len(levels)), 0), len(levels) - 1)]


def _until_failure(written: Iterator[str]) -> Iterator[str]:
    """Once the robot is speaking, a broken stream only makes the reply shorter."""
    try:
        yield from written
    except LlmFailure:
        return


def _read_key(variable: str) -> str:
    key = os.environ.get(variable, "").strip() if variable else ""
    if variable and not (key and key.isascii() and key.isprintable()):
        raise UserError(
            f"The environment variable {variable} holds no usable key. Set it, or remove responder.llm.key_env."
        )
    return key
