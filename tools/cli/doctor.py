"""`aizuchi doctor`: devices, levels, echo, models and robot."""

import asyncio

from typer import Exit

from aizuchi.runtime.config_file import ConfigSource
from aizuchi.tools.cli import options
from aizuchi.tools.doctor import examine


def doctor(
    scenario: options.ConfigArgument = None,
    config: options.ConfigOption = None,
    robot: options.RobotOption = None,
    settings: options.Set = None,
) -> None:
    """Check everything that a session needs. The robot says a sentence and nods; keep quiet meanwhile."""
    if not asyncio.run(_print_findings(options.config_source((scenario, config), settings=settings, robot=robot))):
        raise Exit(1)


async def _print_findings(source: ConfigSource) -> bool:
    well = True
    async for finding in examine(source):
        print(f"{'ok  ' if finding.ok else 'FAIL'}  {finding.check:<12} {finding.text}", flush=True)
        well &= finding.ok
    return well
