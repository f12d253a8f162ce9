"""A config made ready to speak: its control amounts, its stock sounds, and the manner that the floor is given."""

from dataclasses import asdict, replace
from typing import Any

from aizuchi.runtime.character import Controls, controls_for, pause_ms, speed
from aizuchi.runtime.config import Config
from aizuchi.runtime.floor.manner import Manner, Talker
from aizuchi.runtime.language import Phrase, language_folder, read_speech
from aizuchi.runtime.speaking.sound import Sound
from aizuchi.runtime.speaking.speakable import Speakable
from aizuchi.runtime.speaking.voice import CachedVoice, Voice, stock_sound

BACKCHANNEL_GAIN = 0.7
FILLER_IN_CLAUSES = 0.35
"""How long a filler lasts beside a usual clause."""


def session_controls(config: Config) -> Controls:
    """The character's control amounts, under the config's overrides."""
    decoded = controls_for(config.character, config.seed, config.turn.pause_range_ms)
    return replace(decoded, **config.controls.model_dump(exclude_none=True))


def talker(config: Config, controls: Controls) -> Talker:
    pace = 1 / (1 / speed(controls.speech_rate) + FILLER_IN_CLAUSES * controls.filler)
    return Talker(config.character.traits, controls.utterance_amount, pace)


class Persona:
    def __init__(self, config: Config, voice: Voice) -> None:
        language = language_folder(config.language)
        self.voice = CachedVoice(voice, Speakable(language, config.voice.pronunciations))
        self._speech = speech = read_speech(language)

        def sound(phrase: Phrase, gain: float = 1.0) -> Sound:
            voiced = stock_sound(voice, phrase)
            return replace(voiced, samples=voiced.samples * gain)

        forms = speech.backchannels if config.backchannel.vary else speech.backchannels[:1]
        self._backchannels = tuple(sound(phrase, BACKCHANNEL_GAIN) for phrase in forms)
        self._fillers = tuple(map(sound, speech.fillers))
        # Made now, since it is wanted just when the voice may have failed.
        self._apology = sound(speech.apology)
        self.adopt(config)

    def adopt(self, config: Config) -> None:
        """For a config that differs in its character or controls."""
        self.controls = session_controls(config)
        self.config = config
        self.speed = speed(self.controls.speech_rate)
        self.pause_ms = pause_ms(self.controls.switching_pause, config.turn.pause_range_ms)

    def described(self) -> dict[str, Any]:
        traits = list(self.config.character.traits)
        return {"traits": traits, "controls": asdict(self.controls), "pause_ms": self.pause_ms}

    def manner(self, half_duplex: bool) -> Manner:
        """A robot that cannot hear while it speaks would miss words after a murmur, so it only nods."""
        config, speech = self.config, self._speech
        return Manner(
            apology=self._apology,
            backchannels=() if half_duplex else self._backchannels,
            fillers=self._fillers,
            murmurs=speech.murmurs,
            stop_words=speech.stop_words,
            abbreviations=speech.abbreviations,
            pause_s=self.pause_ms / 1000,
            filler=self.controls.filler,
            talker=talker(config, self.controls),
            seed=config.seed,
            interruptible=config.turn.interruptions and not half_duplex,
            visitor_silence_s=config.turn.visitor_silence_s,
            job_timeout_s=config.turn.model_timeout_s,
        )
