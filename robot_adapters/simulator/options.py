"""What `robot.options` and the address may say to the simulator."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from aizuchi.robot_adapters.interface import RobotError
from aizuchi.robot_adapters.web import LOOPBACK

DEFAULT_PORT = 8770


class SimulatorOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    microphone: Literal["device", "browser"] = "device"
    captions: bool = False
    token: str | None = None
    late_ms: float = Field(0, ge=0, le=5000)
    drop_every_s: float = Field(0, ge=0)
    text_only: bool = False
    latency_ms: Any = None
    """Read by the link, as for every robot."""


def read_options(options: Mapping[str, Any]) -> SimulatorOptions:
    given = {str(key).lower().replace("-", "_"): value for key, value in options.items() if value is not None}
    if isinstance(microphone := given.get("microphone"), str):
        given["microphone"] = microphone.lower()
    try:
        return SimulatorOptions.model_validate(given)
    except ValidationError as error:
        problem = error.errors()[0]
        known = f"The simulator's options are {', '.join(SimulatorOptions.model_fields)}"
        advice = known if problem["type"] == "extra_forbidden" else problem["msg"]
        raise RobotError(f"Cannot use robot.options.{problem['loc'][0]}. {advice}.") from error


def read_address(address: str) -> tuple[str, int]:
    host, _, port = address.rpartition(":")
    if address and not port.isdecimal():
        raise RobotError(f"Cannot read the simulator's address {address!r}. Give PORT or HOST:PORT.")
    return host.strip("[]") or LOOPBACK[0], int(port or DEFAULT_PORT)
