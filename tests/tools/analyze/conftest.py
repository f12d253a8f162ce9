import pytest
from typer.testing import CliRunner

from aizuchi.tools.cli.main import build_app


@pytest.fixture
def aizuchi():
    def run(*arguments):
        words = list(map(str, arguments))
        result = CliRunner().invoke(build_app(words), words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


@pytest.fixture
def interview(tmp_path):
    """Five minutes in which the guest answers after 1.2 s, always with a filler."""
    rows = ["speaker,start,end,text"]
    for at in range(0, 300, 10):
        rows += [f"host,{at},{at + 2},tell me a little more", f"guest,{at + 3.2},{at + 9.2},um{' word' * 19}"]
    path = tmp_path / "interview.csv"
    path.write_text("\n".join(rows))
    return path
