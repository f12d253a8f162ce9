import ast
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "models": {"models"},
    "robot_adapters": {"robot_adapters"},
    "runtime": {"runtime", "models", "robot_adapters", "configs"},
    "tools": {"tools", "runtime", "models", "robot_adapters", "configs"},
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    names = {name for path in (ROOT / layer).rglob("*.py") for name in imported(path)}
    assert {layer} <= {name.split(".")[1] for name in names if name.startswith("aizuchi.")} <= MAY_IMPORT[layer]


def test_the_floor_has_no_clock_loop_or_files():
    names = {name for path in (ROOT / "runtime" / "floor").glob("*.py") for name in imported(path)}
    assert names and not [name for name in names if re.match(r"(asyncio|time|threading|os|pathlib|io)\b", name)]


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {path.parent for layer in [*MAY_IMPORT, "configs"] for path in (ROOT / layer).rglob("*.py")}
    assert set(listed) == {".".join(["aizuchi", *folder.relative_to(ROOT).parts]) for folder in folders}
