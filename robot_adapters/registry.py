"""From `NAME[:ADDRESS]` to an adapter."""

from collections.abc import Mapping
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from aizuchi.robot_adapters.interface import Robot, RobotError

PLUGIN_GROUP = "aizuchi.robots"
BUILT_IN = {
    "simulator": "aizuchi.robot_adapters.simulator.robot:Simulator",
    "speaker": "aizuchi.robot_adapters.speaker:Speaker",
    "furhat": "aizuchi.robot_adapters.furhat:Furhat",
    "reachy": "aizuchi.robot_adapters.reachy:Reachy",
    "naoqi": "aizuchi.robot_adapters.naoqi:Naoqi",
    "ros2": "aizuchi.robot_adapters.ros2:Ros2",
    "erica": "aizuchi.robot_adapters.erica:Erica",
}


def create_robot(spec: str, options: Mapping[str, Any] | None = None) -> Robot:
    """The adapter, not yet connected. Only its own module is imported."""
    name, _, address = spec.partition(":")
    entry = _find(name.strip().lower())
    try:
        adapter = entry.load()
    except (ImportError, AttributeError) as error:
        raise RobotError(f"Cannot load the robot {entry.name}: {error}. Reinstall the package it is in.") from error
    if not (isinstance(adapter, type) and issubclass(adapter, Robot)):
        raise RobotError(f"The robot {entry.name} is {entry.value}, which must extend {Robot.__module__}.Robot.")
    given = {str(key).lower().replace("-", "_"): value for key, value in (options or {}).items() if value is not None}
    return adapter(address=address.strip(), options=given)


def _find(name: str) -> EntryPoint:
    if name in BUILT_IN:
        return EntryPoint(name, BUILT_IN[name], PLUGIN_GROUP)
    plugins = {entry.name.lower(): entry for entry in entry_points(group=PLUGIN_GROUP)}
    if name not in plugins:
        known = ", ".join(BUILT_IN | plugins)
        raise RobotError(f"There is no robot called {name!r}. Give NAME[:ADDRESS], where NAME is one of {known}.")
    return plugins[name]
