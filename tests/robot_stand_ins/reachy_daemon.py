"""The maker's own daemon, in its mock-up simulation. It announces itself by mDNS, so it only runs confined."""

import asyncio
import os
import tempfile
import time
from contextlib import suppress

import aiohttp

from robot_stand_ins.acting import Actor
from robot_stand_ins.counterparts import HOST, TESTS, StandIn
from robot_stand_ins.reachy import take_pose

DAEMON = TESTS.parent / ".venv-reachy/bin/reachy-mini-daemon"
FLAGS = "--mockup-sim --headless --no-media --no-wake-up-on-start --no-preload-datasets --dataset-update-interval 0"


class ReachyDaemon(StandIn):
    name = "reachy"
    _process = None

    async def start(self):
        assert os.environ.get("AIZUCHI_CONFINED"), "Run this through test_confined.py, which keeps it on loopback"
        self.actor, self.pitches = Actor(), []
        self._home = tempfile.TemporaryDirectory()
        self._process = await asyncio.create_subprocess_exec(
            *(DAEMON, *FLAGS.split(), "--fastapi-host", HOST, "--fastapi-port", str(self.port), "--log-level", "ERROR"),
            env={"PATH": os.environ["PATH"], "HOME": self._home.name, "DO_NOT_TRACK": "1", "HF_HUB_OFFLINE": "1"},
        )
        self._http = aiohttp.ClientSession(f"http://{HOST}:{self.port}")
        self._following = asyncio.create_task(self._follow())
        async with asyncio.timeout(120):
            while not self.pitches:
                assert self._process.returncode is None, "The daemon ended"
                await asyncio.sleep(0.1)

    async def kill(self):
        if process := self._process:
            self._process = None
            self._following.cancel()
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            await self._http.close()
            self._home.cleanup()

    async def get(self, path):
        async with self._http.get(f"/api/{path}", raise_for_status=True) as response:
            return await response.json()

    async def _follow(self):
        """Reads the pose back. `pitches` holds (when it was read, pitch)."""
        while True:
            try:
                state = await self.get("state/full")
            except aiohttp.ClientError:
                await asyncio.sleep(0.2)
                continue
            take_pose(self.actor, state["head_pose"], state["antennas_position"])
            self.pitches.append((time.monotonic(), state["head_pose"]["pitch"]))
            await asyncio.sleep(0.01)
