"""Every key of a session's config. docs/config.md is made from this schema."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from aizuchi.runtime.character import Amount, CharacterSettings, load_character
from aizuchi.runtime.language import CONFIGS
from aizuchi.runtime.responders.emo_hred import EmoHredSettings
from aizuchi.runtime.responders.guards import GuardSettings
from aizuchi.runtime.responders.llm import LlmSettings
from aizuchi.runtime.settings import Settings, plain_key

MAX_TEXT = 2000
SCENARIOS = CONFIGS / "scenarios"

PauseMs = Annotated[int, Field(ge=100, le=10_000)]


class ControlSettings(Settings):
    utterance_amount: Amount | None = Field(None, description="How much the robot says. Overrides the character.")
    backchannel: Amount | None = Field(None, description="About the share of pauses that get one. Overrides it too.")
    filler: Amount | None = Field(None, description="The chance of a filler before a clause. Overrides it too.")
    switching_pause: Amount | None = Field(None, description="Where in `turn.pause_range_ms`. Overrides it too.")
    speech_rate: Amount | None = Field(None, description="How fast the robot speaks. Overrides it too.")


class TurnSettings(Settings):
    pause_range_ms: tuple[PauseMs, PauseMs] = Field((700, 3000), description="What `switching_pause` spans.")
    end_model: bool = Field(True, description="Wait longer after a turn that sounds unfinished.")
    end_weights: Path | None = Field(None, description="A folder made by `aizuchi train turn-end`.")
    interruptions: bool = Field(True, description="Off, the robot hears nothing while it replies.")
    visitor_silence_s: float = Field(45, ge=5, description="After this much silence, the next person is a new visitor.")
    model_timeout_s: float = Field(5, ge=0.1, le=300, description="A model that takes longer gets an apology.")

    @field_validator("pause_range_ms")
    @classmethod
    def _in_order(cls, ends: tuple[int, int]) -> tuple[int, int]:
        if ends[0] > ends[1]:
            raise ValueError("give the shorter pause first")
        return ends


class BackchannelSettings(Settings):
    weights: Path | None = Field(None, description="A folder made by `aizuchi train backchannel`.")
    vary: bool = Field(True, description="Use all the language pack's forms, and not only the first.")


class AudioSettings(Settings):
    input: str = Field("", description="Part of the microphone's name. Empty takes the system's default.")
    output: str = Field("", description="Part of the loudspeaker's name. Empty takes the system's default.")


class HearingSettings(Settings):
    recogniser: str = Field("", description="A Moonshine repository or folder. Empty takes the language pack's.")
    echo_cancellation: bool = Field(True, description="Take the robot's own voice out of the microphone.")
    hold_to_talk: bool = Field(False, description="Hear only while the console's talk button is held.")


class VoiceSettings(Settings):
    source: str = Field("", description="A repository or folder of Piper voices. Empty takes the language pack's.")
    file: str = Field("", description="The voice's `.onnx` file in it.")
    volume: Amount = Field(1.0, description="0 to 1.")
    pronunciations: dict[str, str] = Field({}, description="Words, and how to say them: respelt, or `[[phonemes]]`.")


class ResponderSettings(Settings):
    kind: Literal["emo_hred", "script", "llm", "fixed"] = Field("emo_hred", description="Who writes the replies.")
    text: str = Field("", max_length=MAX_TEXT, description="What `fixed` answers. Empty takes the language pack's.")
    script: Path | None = Field(None, description="The scenario file that `script` runs. By default, this config.")
    emo_hred: EmoHredSettings = EmoHredSettings()
    llm: LlmSettings = LlmSettings()

    @field_validator("kind", mode="before")
    @classmethod
    def _any_case(cls, kind: object) -> str:
        return plain_key(kind)

    @model_validator(mode="after")
    def _has_script(self) -> Self:
        if self.kind == "script" and not self.script:
            raise ValueError("kind 'script' needs a top-level 'script' key, or a file in responder.script")
        return self


class RobotSettings(Settings):
    name: str = Field("simulator", description="`NAME[:ADDRESS]`, as for `--robot`.")
    options: dict[str, Any] = Field({}, description="The adapter's own options. They are not recorded.", exclude=True)


class ConsoleSettings(Settings):
    host: str = Field("127.0.0.1", description="The console's address. Any but loopback needs `token`.")
    port: int = Field(8771, ge=0, le=65535, description="If it is busy, a free one is taken.")
    token: str = Field("", description="What a page must present. It is not recorded.", exclude=True, repr=False)


class Config(Settings):
    character: CharacterSettings = Field(
        default_factory=lambda: load_character("baseline"), description="A shipped name, a file, or the keys below."
    )
    controls: ControlSettings = ControlSettings()
    responder: ResponderSettings = ResponderSettings()
    guards: GuardSettings = GuardSettings()
    turn: TurnSettings = TurnSettings()
    backchannel: BackchannelSettings = BackchannelSettings()
    audio: AudioSettings = AudioSettings()
    hearing: HearingSettings = HearingSettings()
    voice: VoiceSettings = VoiceSettings()
    robot: RobotSettings = RobotSettings()
    console: ConsoleSettings = ConsoleSettings()
    language: str = Field("en", description="A shipped language pack, or the folder of your own.")
    seed: int = Field(0, ge=0, description="Fixes the character's latent and every other random draw.")
    record: Path | None = Field(None, description="A folder in which to record each visitor.")


def scenario_names() -> list[str]:
    return sorted(path.stem for path in SCENARIOS.glob("*.yaml"))
