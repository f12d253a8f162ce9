import asyncio
from contextlib import suppress

import aiohttp

from aizuchi.robot_adapters.safety import clamp
from robot_stand_ins.counterparts import HOST, StandIn


class SimulatorTab(StandIn):
    """Stands for the simulator's page in a browser."""

    name = "simulator"
    can_be_lost = False
    markup = ""  # The page shows every text as text.

    def robot(self):
        robot = super().robot()
        connect = robot.connect

        async def connect_and_open_tab():
            await connect()
            self._tab = await self._http.ws_connect(f"http://{HOST}:{self.port}/socket", max_msg_size=0)
            await self._tab.receive_json()
            self._showing = asyncio.create_task(self._show())

        robot.connect = connect_and_open_tab
        self._own_voice = robot.capabilities.speech == "text"
        return robot

    async def start(self):
        self._http = aiohttp.ClientSession()

    async def kill(self):
        await self._http.close()

    async def _show(self):
        with suppress(TypeError, aiohttp.ClientError):
            while True:
                match await self._tab.receive_json():
                    case {"type": "say", "text": text, "frames": frames, "rate": rate} if self._own_voice:
                        self.actor.begin(text)
                        self.actor.hush()
                        self.actor.play(len(frames) / rate)
                    case {"type": "stop"}:
                        self.actor.hush()
                    case {"type": "nod"}:
                        self.actor.nod()
                    case {"type": "look", "yaw": yaw, "pitch": pitch}:
                        self.actor.set(yaw=clamp(yaw, 0.5), pitch=clamp(pitch, 0.4))  # As motion.js does.
                    case {"type": "express", "valence": valence}:
                        self.actor.set(valence=valence)
