import io

import soundfile
from aiohttp import web

from robot_stand_ins.counterparts import WebStandIn


def take_pose(actor, head, antennas):
    actor.turn(head.get("yaw", 0.0), head.get("pitch", 0.0))
    drooping = antennas[1] > 1
    actor.set(valence=-1.0 if drooping else float(head.get("roll", 0.0) > 0.03))


class ReachyStandIn(WebStandIn):
    """The daemon with working media, which the maker's own cannot have without a robot's GStreamer."""

    name = "reachy"
    media = True
    resting = (("x", 0.0), ("y", 0.0), ("z", 0.0), ("roll", 0.0), ("pitch", 0.0), ("yaw", 0.0))

    def routes(self):
        self.sounds, self.targets = {}, []
        return [web.get("/api/move/ws/set_target", self._follow), web.route("*", "/api/{path:.*}", self._answer)]

    async def _follow(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        async for message in socket:
            self.targets.append(target := message.json())
            take_pose(self.actor, target["target_head_pose"], target["target_antennas"])
        return socket

    async def _answer(self, request):
        answer = {"status": "ok"}
        match request.method, *request.match_info["path"].split("/"):
            case "GET", "daemon", "status":
                answer = {"state": "running", "error": None}
            case "GET", "move", "running":
                answer = []
            case "GET", "media", "status":
                answer = {"available": self.media}
            case "GET", "state", "full":
                answer = {"head_pose": dict(self.resting), "antennas_position": [0.0, 0.0]}
            case "POST", "motors", "set_mode", "enabled":
                pass
            case "POST", "move", "goto":
                move = await request.json()
                take_pose(self.actor, move["head_pose"], move["antennas"])
            case "POST", "media", "sounds", "upload":
                with (upload := (await request.post())["file"]).file as file:
                    self.sounds[upload.filename] = soundfile.info(io.BytesIO(file.read())).duration
            case "POST", "media", "play_sound":
                self.actor.begin()
                self.actor.play(self.sounds[(await request.json())["file"]])
            case "POST", "media", "stop_sound":
                self.actor.hush()
            case "DELETE", "media", "sounds", name if name in self.sounds:
                del self.sounds[name]
            case _:
                raise web.HTTPNotFound
        return web.json_response(answer)
