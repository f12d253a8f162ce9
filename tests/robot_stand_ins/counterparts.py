"""The two ways to run a stand-in: as a server on the test's own loop, or as a process."""

import asyncio
import json
import socket
import sys
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

from aiohttp import web

from aizuchi.robot_adapters.conformance import Body, Counterpart
from aizuchi.robot_adapters.registry import create_robot
from robot_stand_ins.acting import Actor

HOST = "127.0.0.1"
TESTS = Path(__file__).parents[1]
_given_out = set()


def free_port():
    while True:
        with socket.create_server((HOST, 0)) as server:
            if (port := server.getsockname()[1]) not in _given_out:
                _given_out.add(port)
                return port


class StandIn(Counterpart):
    name: str

    def __init__(self, **options):
        self.port = free_port()
        self.options = options
        self.actor = Actor()

    @property
    def spec(self):
        return f"{self.name}:{HOST}:{self.port}"

    def robot(self):
        return create_robot(self.spec, self.options)

    async def body(self):
        return Body(**{field.name: self.actor.state[field.name] for field in fields(Body)})


class WebStandIn(StandIn):
    _runner = None

    async def start(self):
        self.actor = Actor()
        application = web.Application(client_max_size=25 * 2**20)
        application.add_routes(self.routes())
        self._runner = web.AppRunner(application, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, self.port).start()

    async def kill(self):
        if runner := self._runner:
            self._runner = None
            for site in runner.sites:
                await site.stop()
            for connection in runner.server.connections:
                if connection.transport:
                    connection.transport.abort()
            await runner.cleanup()


class ProcessStandIn(StandIn):
    """Runs a module that makes a `ReportingActor`, whose first report means that it is ready."""

    module: str
    process = None

    async def start(self):
        self.actor = Actor()
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", self.module, self.spec.rpartition(":")[2]),
            cwd=TESTS,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=2**22,
        )
        ready = asyncio.Event()
        self._reading = asyncio.create_task(self._read(self.process.stdout, ready))
        await asyncio.wait_for(ready.wait(), 30)

    async def kill(self):
        if process := self.process:
            self.process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            await self._reading

    async def _read(self, lines, ready):
        async for line in lines:
            if line.startswith(b"STATE ") and line.endswith(b"\n"):
                self.actor.set(**json.loads(line.removeprefix(b"STATE ")))
                ready.set()


class NaoqiStandIn(ProcessStandIn):
    name, module = "naoqi", "robot_stand_ins.naoqi_robot"
    max_yaw, max_pitch = 2.08, 0.41


class Ros2StandIn(ProcessStandIn):
    name, module = "ros2", "robot_stand_ins.ros2_robot"
    max_yaw, max_pitch = 0.8, 0.45

    @property
    def spec(self):
        return f"ros2:robot{self.port}"


class Ros4HriStandIn(Ros2StandIn):
    module = "robot_stand_ins.ros4hri_robot"


class NoBody(StandIn):
    spec = "speaker"
    can_be_lost = False

    async def start(self): ...

    async def kill(self): ...
