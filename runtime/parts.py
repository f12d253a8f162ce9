"""The models that a session drives, and how they are loaded."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from aizuchi import models
from aizuchi.models.backchannel.predictor import BackchannelPredictor
from aizuchi.models.turn_end.model import TurnEndModel
from aizuchi.runtime.config import Config
from aizuchi.runtime.hearing.hearing import Hearing, Hears
from aizuchi.runtime.hearing.recogniser import Recogniser
from aizuchi.runtime.language import language_folder, read_speech
from aizuchi.runtime.responders.build import Dialogue, build_dialogue
from aizuchi.runtime.responders.interface import Responder
from aizuchi.runtime.speaking.voice import Voice, stock_sound

THREADS = 2
"""For the recogniser and the voice, which seldom run at the same time."""


@dataclass(frozen=True)
class Parts:
    hearing: Hears
    voice: Voice
    dialogue: Dialogue


def load_parts(config: Config, responder: Responder | None = None) -> Parts:
    with ThreadPoolExecutor(1) as beside:
        voice = beside.submit(load_voice, config)
        hearing, dialogue = load_hearing(config), build_dialogue(config, responder)
        return Parts(hearing, voice.result(), dialogue)


def recogniser_source(config: Config) -> str:
    return config.hearing.recogniser or read_speech(language_folder(config.language)).recogniser


def load_hearing(config: Config) -> Hearing:
    turn_end = TurnEndModel(config.turn.end_weights) if config.turn.end_model else None
    recogniser, backchannels = (
        Recogniser(recogniser_source(config), THREADS),
        BackchannelPredictor(config.backchannel.weights),
    )
    return Hearing(recogniser, backchannels, turn_end, read_speech(language_folder(config.language)).whole_turns)


def load_voice(config: Config) -> Voice:
    from aizuchi.runtime.speaking.piper_voice import Piper  # A program with a voice of its own never imports Piper.

    speech = read_speech(language_folder(config.language))
    voice = Piper(config.voice.source or speech.voice.source, config.voice.file or speech.voice.file, THREADS)
    for phrase in (*speech.backchannels, *speech.fillers, speech.apology):
        stock_sound(voice, phrase)  # Now, while the other models load.
    return voice


def weights_in_use(config: Config) -> dict[str, str]:
    """The SHA-256 of each weights file, and the names of the speech models."""
    speech = read_speech(language_folder(config.language))
    own = {
        "emo_hred": config.responder.emo_hred.weights,
        "character": config.character.weights,
        "backchannel": config.backchannel.weights,
        "turn_end": config.turn.end_weights,
    }
    used = {
        "recogniser": recogniser_source(config),
        "voice": config.voice.file or speech.voice.file,
    }
    for name, folder in own.items():
        for path in sorted((folder or Path(models.__file__).parent / name / "weights").glob("*.*")):
            used[f"{name}/{path.name}"] = hashlib.sha256(path.read_bytes()).hexdigest()
    return used
