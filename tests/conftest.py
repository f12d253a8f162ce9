import io
import sys
from functools import cache
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public corpora are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def visitor_says():
    """Speech in a second Piper voice, at 16 kHz."""
    from aizuchi.tools.bench.speech import visitor_voice

    return cache(visitor_voice())


@pytest.fixture(scope="session")
def speech_models():
    """The real recogniser and voice, loaded once."""
    from aizuchi.runtime.config import Config
    from aizuchi.runtime.hearing.recogniser import Recogniser
    from aizuchi.runtime.parts import load_voice, recogniser_source

    return Recogniser(recogniser_source(Config())), load_voice(Config())


@pytest.fixture
def aizuchi(monkeypatch, capsys):
    """Runs the command line in this process, and gives its exit status, stdout and stderr."""
    from aizuchi.tools.cli.main import main

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["aizuchi", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        code = ended.value.code
        return (1, out, err + code) if isinstance(code, str) else (code or 0, out, err)

    return run
