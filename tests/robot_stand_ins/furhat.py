import asyncio
import base64
import math

from aiohttp import web

from robot_stand_ins.acting import MICROPHONE_BLOCK, MICROPHONE_BLOCK_S
from robot_stand_ins.counterparts import WebStandIn


class FurhatStandIn(WebStandIn):
    name = "furhat"
    key = None

    def __init__(self, **options):
        super().__init__(**options)
        self.requests = []
        self._speech = self._streaming = None

    def routes(self):
        return [web.get("/v1/events", self._serve)]

    async def _serve(self, request):
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        try:
            async for message in socket:
                self.requests.append(message.json())
                await self._obey(message.json())
        finally:
            for task in filter(None, (self._speech, self._streaming)):
                task.cancel()
        return socket

    async def _obey(self, request):
        match request["type"].removeprefix("request."):
            case "auth":
                await self._answer(request, "auth", access=request.get("key") == self.key, scope="local")
            case "speak.text":
                self._spoken = request
                self._speech = asyncio.create_task(self._speak(request, self.actor.begin(request["text"])))
            case "speak.audio.start":
                self._rate = request["sample_rate"]
                self.actor.begin()
            case "speak.audio.data":
                self.actor.play(len(base64.b64decode(request["audio"])) / 2 / self._rate)
            case "speak.stop":
                self.actor.hush()
                if self._speech and self._speech.cancel():
                    await self._answer(self._spoken, "speak.end", text="", aborted=True)
            case "voice.config":
                await self._answer(request, "voice.status", voice_id=request["voice_id"])
            case "gesture.start" if request["name"] == "Nod":
                self.actor.nod()
            case "face.headpose":
                self.actor.set(yaw=math.radians(request["yaw"]), pitch=math.radians(request["pitch"]))
            case "face.params":
                self.actor.set(valence=request["params"]["CHEEK_SQUINT_LEFT"] - request["params"]["BROW_INNER_UP"])
            case "audio.start":
                self._streaming = asyncio.create_task(self._stream())

    async def _answer(self, request, name, **fields):
        if "request_id" in request and not self._socket.closed:
            await self._socket.send_json({"type": f"response.{name}", "request_id": request["request_id"], **fields})

    async def _speak(self, request, seconds):
        await self._answer(request, "speak.start", text=request["text"], gen_time=0)
        await asyncio.sleep(seconds)
        await self._answer(request, "speak.end", text=request["text"])

    async def _stream(self):
        loop = asyncio.get_running_loop()
        due = loop.time()
        while True:
            await self._socket.send_json(
                {"type": "response.audio.data", "microphone": base64.b64encode(MICROPHONE_BLOCK).decode()}
            )
            due += MICROPHONE_BLOCK_S
            await asyncio.sleep(due - loop.time())
