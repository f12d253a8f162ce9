import asyncio
import json
import math
from contextlib import suppress
from functools import partial

from robot_stand_ins.acting import Actor
from robot_stand_ins.counterparts import HOST, StandIn, free_port


class EricaStandIn(StandIn):
    name = "erica"

    def __init__(self, ending=b"\n"):
        super().__init__(speech_port=free_port(), face_port=free_port())
        self._ending = ending
        self._servers, self._writers = [], []
        self._end = None

    async def start(self):
        self.actor = Actor()
        ports = {self.port: self._move, self.options["face_port"]: self._show, self.options["speech_port"]: self._speak}
        for port, obey in ports.items():
            self._servers.append(await asyncio.start_server(partial(self._serve, obey), HOST, port))

    async def kill(self):
        if self._end:
            self._end.cancel()
        while self._servers:
            self._servers.pop().close()
        while self._writers:
            self._writers.pop().transport.abort()
        await asyncio.sleep(0.01)

    async def _serve(self, obey, reader, writer):
        self._writers.append(writer)
        with suppress(ConnectionError):
            async for line in reader:
                obey(line.decode().removesuffix("\n"), writer)

    def _move(self, line, writer):
        name, _, value = line.partition("=")
        if name == "playmotion" and value in ("nod", "nod_deep"):
            self.actor.nod()
            writer.write(b"an unrequested line\n")
        elif name == "HeadController":
            point = json.loads(value)["targetPoint"]
            self.actor.set(yaw=math.atan2(-point["x"], point["z"]), pitch=math.atan2(1.2 - point["y"], point["z"]))

    def _show(self, line, writer):
        name, value = line.split(" ")
        if name == "valence":
            self._valence = float(value)
        elif line == "expression MoodBasedFACS":
            self.actor.set(valence=self._valence)

    def _speak(self, line, writer):
        def answer(result):
            self._end = None
            writer.write(json.dumps({"result": result}).encode() + self._ending)

        order = json.loads(line)
        if order["engine"] == "POLLY":
            answer("success-start")
            self._end = asyncio.get_running_loop().call_later(self.actor.begin(order["text"]), answer, "success-end")
        elif order["engine"] == "STOP" and self._end:
            self._end.cancel()
            self.actor.hush()
            answer("success-end")
