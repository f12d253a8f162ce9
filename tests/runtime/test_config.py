import pytest

from aizuchi.models.errors import UserError
from aizuchi.runtime.config import scenario_names
from aizuchi.runtime.config_file import load_config, parse_override

CLEAN = "character: polite\ncontrols:\n  switching_pause: 0.5\nresponder:\n  kind: fixed\n  text: no\n"


@pytest.fixture
def load(tmp_path):
    def load(content, **overrides):
        (tmp_path / "my.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_config(tmp_path / "my.yaml", overrides)

    return load


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("0.5", "0,5"),
        CLEAN.replace("character: polite", "Character: Polite").replace("fixed", "FIXED"),
        CLEAN.replace("switching_pause", "Switching-Pause"),
        "# My robot\n---\n\n" + CLEAN + "\nvoice:\n",
    ],
)
def test_a_config_as_people_type_it_is_the_clean_one(load, typed):
    assert load(typed) == load(CLEAN)
    assert load(typed).responder.text == "no"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("seed: 1\ncontrols:\n  filer: 1\n", "line 3: controls: unknown key 'filer'; did you mean 'filler'"),
        ("controls:\n  filler: 2\n", "line 2: controls.filler: input should be less than or equal to 1, not '2'"),
        ("controls:\n  filler: half\n", "line 2: controls.filler: .*number.*'half'"),
        ("turn:\n\tend_model: no\n", "line 2: .*Indent with spaces"),
        ("seed: 1\nseed: 2\n", "line 2: 'seed' is given twice"),
        ("just words\n", "expected keys with values"),
        ("turn:\n  pause_range_ms: [3000, 700]\n", "shorter pause first"),
        ("character: polit\n", "did you mean 'polite'"),
        ("responder: script\n", "needs a top-level 'script' key"),
        ("guards:\n  name: caf\xe9\n".encode("latin-1"), "Save it as UTF-8"),
        ("a: " + "[" * 50 + "]" * 50, "nests deeper"),
        ("#" * 1_000_001, "larger than"),
        ("a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(25)), "aliases"),
        ("a: &a [*a]\n", "aliases"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_config_names_its_fault(load, content, message):
    with pytest.raises(UserError, match=message):
        load(content)


def test_yaml_never_runs_code(load, tmp_path):
    with pytest.raises(UserError):
        load(f"seed: !!python/object/apply:os.mkdir ['{tmp_path}/made']\n")
    assert not (tmp_path / "made").exists()


def test_overrides_reach_inside_shorthands(load):
    config = load("character: polite\nrobot: speaker\n", **{"character.model": "four", "robot.options.key": "k"})
    assert (config.character.traits, config.character.model) == ((0.5, 0, 1), "four")
    assert (config.robot.name, config.robot.options) == ("speaker", {"key": "k"})


def test_a_set_value_is_text_unless_it_is_a_list():
    assert parse_override("responder.text=Well: yes, #1 = good") == ("responder.text", "Well: yes, #1 = good")
    assert load_config(None, dict([parse_override("turn.pause_range_ms=[250,3000]")])).turn.pause_range_ms == (
        250,
        3000,
    )


def test_paths_are_found_from_the_config(load, tmp_path):
    (tmp_path / "shy.yaml").write_text("traits: [0, 1, 1]\n")
    assert load("character: shy.yaml\n").character.traits == (0, 1, 1)


@pytest.mark.parametrize("name", scenario_names())
def test_shipped_scenarios_load(name):
    assert load_config(name.upper()).responder.kind == ("emo_hred" if name == "paper" else "script")
