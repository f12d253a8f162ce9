"""The responder that a config asks for, inside its guards."""

from dataclasses import dataclass, field

from aizuchi.runtime.config import Config
from aizuchi.runtime.language import language_folder, read_speech
from aizuchi.runtime.responders.emo_hred import EmoHredResponder
from aizuchi.runtime.responders.fixed import FixedResponder
from aizuchi.runtime.responders.guards import Guarded
from aizuchi.runtime.responders.interface import Responder
from aizuchi.runtime.responders.llm import LlmResponder
from aizuchi.runtime.responders.script import ScriptResponder


@dataclass(frozen=True)
class Dialogue:
    responder: Responder
    lines: list[str] = field(default_factory=list)
    """A script's lines, for the wizard to pick from."""


def build_dialogue(config: Config, own: Responder | None = None) -> Dialogue:
    """`own` is the user's responder, in place of the config's."""
    language = language_folder(config.language)
    inner = own or _configured(config)
    return Dialogue(Guarded(inner, config.guards, language), inner.lines if isinstance(inner, ScriptResponder) else [])


def _configured(config: Config) -> Responder:
    settings, language = config.responder, language_folder(config.language)
    if settings.kind == "fixed":
        return FixedResponder(settings.text or read_speech(language).sound_check)
    emo_hred = EmoHredResponder(settings.emo_hred, language)
    if settings.kind == "script" and settings.script:
        return ScriptResponder(settings.script, emo_hred, language)
    return LlmResponder(settings.llm, emo_hred, language) if settings.kind == "llm" else emo_hred
