"""The entry point: finds the command, and turns what a user can fix into one line."""

import sys
from importlib import import_module

import typer

from aizuchi.models.errors import UserError
from aizuchi.robot_adapters.interface import RobotError

# Words typed -> module and function. Only the command asked for is imported, which keeps start-up short.
COMMANDS = {
    "run": "run:run",
    "replay": "replay:replay",
    "chat": "chat:chat",
    "character": "character:character",
    "analyze": "analyze:analyze",
    "report": "report:report",
    "study create": "study:create",
    "study serve": "study:serve",
    "study score": "study:score",
    "doctor": "doctor:doctor",
    "bench": "bench:bench",
    "train emo-hred": "emo_hred:train",
    "train emo-hred-hints": "emo_hred:train_hints",
    "train affect": "affect:train",
    "train character": "character_model:train",
    "train backchannel": "backchannel:train",
    "train turn-end": "turn_end:train",
    "train guards": "guards:train",
    "evaluate emo-hred": "emo_hred:evaluate",
    "evaluate affect": "affect:evaluate",
    "evaluate character": "character_model:evaluate",
    "evaluate backchannel": "backchannel:evaluate",
    "evaluate turn-end": "turn_end:evaluate",
}
GROUPS = {
    "": "A real-time spoken dialogue runtime for social robots.",
    "study": "Blinded listening tests, and their statistics.",
    "train": "Train a model on your own data.",
    "evaluate": "Measure a model on held-out data.",
}
TRAIN_EXTRA = {"matplotlib", "scipy", "sklearn", "torch"}


def build_app(arguments: list[str]) -> typer.Typer:
    asked = [words for words in COMMANDS if words.split() == arguments[: len(words.split())]]
    apps = {name: typer.Typer(help=text, no_args_is_help=True, add_completion=False) for name, text in GROUPS.items()}
    for words in asked or COMMANDS:
        group, _, name = words.rpartition(" ")
        module, function = COMMANDS[words].split(":")
        apps[group].command(name)(getattr(import_module(f"aizuchi.tools.cli.{module}"), function))
    root = apps.pop("")
    root.pretty_exceptions_enable = False
    for name, app in apps.items():
        root.add_typer(app, name=name)
    return root


def main() -> None:
    try:
        build_app(sys.argv[1:])(prog_name="aizuchi")
    except (UserError, RobotError) as error:
        sys.exit(f"aizuchi: {error}")
    except ModuleNotFoundError as error:
        if error.name not in TRAIN_EXTRA:
            raise
        sys.exit(f"aizuchi: This command needs {error.name}. In the checkout, run: pip install '.[train]'")
    except OSError as error:
        if error.filename is None:
            raise
        sys.exit(f"aizuchi: Cannot use {error.filename}: {error.strerror}. Check the path and its permissions.")


if __name__ == "__main__":
    main()
