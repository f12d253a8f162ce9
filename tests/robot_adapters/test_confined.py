"""Runs the tests that need other people's servers, in a network that has nothing but loopback."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# The process namespace ends whatever a failed test leaves behind, and the mount one takes DDS's shared memory with it.
CONFINE = ["unshare", "--map-root-user", "--net", "--mount-proc", "--pid", "--kill-child", "sh", "-c"]
SET_UP = 'PATH="$PATH:/usr/sbin"; ip link set lo up && mount -t tmpfs none /dev/shm && "$@"'

pytestmark = pytest.mark.slow


def counterpart(name):
    venv = ROOT / f".venv-{name}"
    if not (venv / "installed").exists():
        pytest.skip(f"{venv.name} is missing: run `make counterparts`")
    return venv


def run_confined(file, **environment):
    command = [*CONFINE, SET_UP, "sh", sys.executable, "-m", "pytest", "-qs", "-p", "no:cacheprovider", file]
    environment = os.environ | environment | {"AIZUCHI_CONFINED": "1"}
    assert subprocess.run(command, cwd=Path(__file__).parent, env=environment, timeout=1200).returncode == 0


def test_reachy_against_the_makers_daemon():
    counterpart("reachy")
    run_confined("confined_reachy.py")


def test_ros2_over_dds():
    venv = counterpart("ros")
    [packages] = venv.glob("lib/python*/site-packages")
    # What sourcing a ROS installation's setup.bash does.
    run_confined(
        "confined_ros2.py",
        PYTHONPATH=str(packages),
        LD_LIBRARY_PATH=os.pathsep.join(map(str, [venv / "lib", *packages.glob("ros_*.libs")])),
        AMENT_PREFIX_PATH=str(venv),
        ROS_AUTOMATIC_DISCOVERY_RANGE="LOCALHOST",
        ROS_LOG_DIR="/dev/shm",
    )
