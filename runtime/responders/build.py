"""The responder that a config asks for, inside its guards."""

from dataclasses import dataclass, field, replace

from aizuchi.runtime.config import Config
from aizuchi.runtime.language import language_folder, read_speech
from aizuchi.runtime.responders.emo_hred import EmoHredResponder
from aizuchi.runtime.responders.fixed import FixedResponder
from aizuchi.runtime.responders.guards import Guarded
from aizuchi.runtime.responders.interface import Reply, Request, Responder
from aizuchi.runtime.responders.llm import LlmResponder
from aizuchi.runtime.responders.script import ScriptResponder


@dataclass(frozen=True)
class Dialogue:
    responder: Responder
    lines: list[str] = field(default_factory=list)
    """A script's lines, for the wizard to pick from."""


@dataclass(frozen=True)
class WithEmotion:
    """Scripted and stock lines get the emotion encoder's reading too, so that the face follows any conversation."""

    inner: Responder
    emo_hred: EmoHredResponder

    def respond(self, request: Request) -> Reply:
        reply = self.inner.respond(request)
        return reply if reply.emotion or not request.heard else replace(reply, emotion=self.emo_hred.emotion(request))


def build_dialogue(config: Config, own: Responder | None = None) -> Dialogue:
    """`own` is the user's responder, in place of the config's."""
    settings, language = config.responder, language_folder(config.language)
    if own or settings.kind == "fixed":
        inner = own or FixedResponder(settings.text or read_speech(language).sound_check)
        return Dialogue(Guarded(inner, config.guards, language))
    inner = emo_hred = EmoHredResponder(settings.emo_hred, language)
    lines = []
    if settings.kind == "script" and settings.script:
        inner = script = ScriptResponder(settings.script, emo_hred, language)
        lines = script.lines
    elif settings.kind == "llm":
        inner = LlmResponder(settings.llm, emo_hred, language)
    return Dialogue(WithEmotion(Guarded(inner, config.guards, language), emo_hred), lines)
