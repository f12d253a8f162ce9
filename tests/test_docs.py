"""The manual's commands, examples and links."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from aizuchi.runtime.config_file import load_config
from aizuchi.tools.bench.speech import write_talk
from aizuchi.tools.cli.main import COMMANDS, build_app
from aizuchi.tools.config_reference import reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# These take minutes and a corpus, so only their arguments are checked here. Each has tests of its own on made-up data.
LONG = ("train", "evaluate", "bench")
UNTIL_STOPPED = {"run": "Listening", "serve": "http://"}


def commands(page):
    """Each as what is piped in, and the arguments."""
    text = page.read_text().replace("\\\n", " ")
    shown = "\n".join([*re.findall(r"```sh\n(.*?)```", text, re.S), *re.findall(r"^    (\S.*)", text, re.M)])
    found = re.findall(r'^(?:echo "(.*)" \| )?aizuchi ([a-z].*)', shown, re.M)
    return [(piped, shlex.split(line, comments=True)) for piped, line in found]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


WITH_COMMANDS = pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.stem)


@WITH_COMMANDS
def test_every_command_is_one_that_the_program_takes(page):
    for _, arguments in commands(page):
        words = next(words.split() for words in COMMANDS if words.split() == arguments[: len(words.split())])
        command = typer.main.get_command(build_app(arguments))
        for word in words:
            command = command.commands[word]
        command.make_context("aizuchi", arguments[len(words) :])


@pytest.mark.slow
@WITH_COMMANDS
def test_the_commands_run_in_the_order_shown(page, tmp_path, aizuchi, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BROWSER", "true")
    needed = {word for _, arguments in commands(page) for word in arguments}
    if needed & {"talk.wav", "visitor.wav", "DIR"}:
        write_talk("talk.wav", turns=2)
        Path("visitor.wav").symlink_to("talk.wav")
        aizuchi("replay", "talk.wav", "--out", "DIR")
    turns = [f"{['host', 'guest'][n % 2]},{4 * n},{4 * n + 3},so that was how it went" for n in range(40)]
    Path("interview.csv").write_text("\n".join(["speaker,start,end,text", *turns]))
    for piped, arguments in commands(page):
        # The tests open no port beyond this machine.
        if arguments[0] not in LONG and "console.host=0.0.0.0" not in arguments:
            run_command(piped, arguments)


def run_command(piped, arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, "-m", "aizuchi.tools.cli.main", *arguments], text=True, **pipes) as process:
        if ready := next((UNTIL_STOPPED[word] for word in arguments[:2] if word in UNTIL_STOPPED), None):
            started = any(ready in line for line in process.stdout)
            process.terminate()
            assert started, arguments
            return
        output = process.communicate(piped)[0]
    # With no sound card, and with no listeners, these two have a fault to name.
    named = ("doctor" in arguments and "FAIL" in output) or ("score" in arguments and "answers" in output)
    assert (process.returncode == 0 or named) and "Traceback" not in output, (arguments, output)


def test_the_fixtures_example_passes(conversation):
    names = {}
    exec(blocks("testing.md", "python")[0], names)
    tests = [test for name, test in names.items() if name.startswith("test_")]
    assert tests
    for test in tests:
        test(conversation)


def test_the_api_example_runs():
    done = subprocess.run([sys.executable, "-c", blocks("testing.md", "python")[1]], capture_output=True, text=True)
    assert done.stdout == "You said: the train was late\n", done.stderr


@pytest.mark.parametrize("page", ["config.md", "operating.md"])
def test_example_configs_load(page, tmp_path):
    (tmp_path / "example.yaml").write_text(blocks(page, "yaml")[0])
    assert load_config(tmp_path / "example.yaml").guards.name == "Hana"


def test_the_config_reference_is_the_schemas():
    assert (ROOT / "docs" / "config.md").read_text() == reference() + "\n"
    assert "| None |" not in reference()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
