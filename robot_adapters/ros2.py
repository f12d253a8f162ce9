"""Any ROS 2 robot: standard messages under NAMESPACE/aizuchi, and the ROS4HRI skills where there are any."""

import asyncio
import json
import math
import re
import time
from array import array
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, Literal

from aizuchi.robot_adapters.interface import Capabilities, Express, Finished, Look, Nod, RobotError, Say, Started
from aizuchi.robot_adapters.pcm import from_pcm, to_pcm
from aizuchi.robot_adapters.remote import Options, RemoteRobot, on_this_loop
from aizuchi.robot_adapters.ros2_node import SpinningNode, ros_type
from aizuchi.robot_adapters.ros4hri import Skills
from aizuchi.robot_adapters.safety import clamp, positive

RATE = 16_000
PUBLISHED = {
    "say": "std_msgs/msg/String",
    "play": "std_msgs/msg/Int16MultiArray",
    "nod": "std_msgs/msg/Float32",
    "gaze": "geometry_msgs/msg/PointStamped",
    "expression": "std_msgs/msg/Float32MultiArray",
    "events": "std_msgs/msg/String",
}
QUEUE_DEPTH = 50
MAX_YAW, MAX_PITCH = math.radians(45), math.radians(25)
POLL_S = 0.05
# DDS takes 10 to 20 s to miss a node that crashed. One that publishes `alive` is missed after this long.
SILENCE_S = 1.0
NAMESPACE = re.compile(r"(/[A-Za-z_]\w*)*", re.ASCII)


class Ros2Options(Options):
    speech: Literal["loudspeaker", "audio", "text"] = "loudspeaker"
    microphone: bool = False
    cancels_echo: bool = False
    gaze_frame: str = "head_link"


class Ros2(RemoteRobot):
    advice = "Check that its node subscribes to our topics in that namespace, with the same ROS_DOMAIN_ID."

    def __post_init__(self) -> None:
        super().__post_init__()
        self.address = "/" + self.address.strip("/")
        if not NAMESPACE.fullmatch(self.address.rstrip("/")):
            raise RobotError(f"Cannot read the address of {self.label}. Give a ROS namespace, like ros2:/robot1.")
        self._options = self.read_options(Ros2Options)
        try:
            # Now, because discovery needs all the time that `connect` has.
            for module in ("rclpy.node", "rclpy.executors", "rclpy.action"):
                import_module(module)
            self._types = {topic: ros_type(name) for topic, name in PUBLISHED.items()}
        except ImportError as error:
            raise RobotError(
                f"{self.label} needs ROS 2 ({str(error).splitlines()[0]}). "
                "Install it, and source its setup.bash in this shell first."
            ) from error
        self._speaking: int | None = None
        self._started = False
        self._last_alive: float | None = None

    @property
    def capabilities(self) -> Capabilities:
        options = self._options
        latency_s = 0.0 if options.speech == "loudspeaker" else 0.1
        return Capabilities(options.speech, options.microphone, options.cancels_echo, latency_s, True, True, True)

    async def connect(self) -> None:
        spinning = SpinningNode(self.address)
        self.held.push_async_callback(asyncio.to_thread, spinning.close)
        self._node = await asyncio.to_thread(spinning.open)
        self._publishers = {
            topic: self._node.create_publisher(message, f"aizuchi/{topic}", QUEUE_DEPTH)
            for topic, message in self._types.items()
        }
        self._skills = Skills(self._node)
        self._subscribe("speaking", "std_msgs/msg/Bool", self._on_speaking)
        self._subscribe("alive", "std_msgs/msg/Empty", self._on_alive)
        if self._options.microphone:
            self._subscribe("microphone", "std_msgs/msg/Int16MultiArray", self._on_microphone)
        # A node that has a heartbeat could otherwise die unnoticed before its first beat.
        while not self._present() or (self._last_alive is None and self._node.count_publishers("aizuchi/alive")):
            await asyncio.sleep(POLL_S)
        self.rest_on_close(self._rest)
        self.watch(self._watch_presence())

    async def play(self, speech: Say) -> None:
        self._speaking, self._started = speech.id, False
        self._publish("play", data=array("h", to_pcm(speech, RATE)))

    async def speak(self, speech_id: int, words: str) -> None:
        if self._skills.can_say:
            await self._skills.say(words, lambda: self.report(Finished(speech_id)))
        else:
            self._speaking, self._started = speech_id, False
            self._publish("say", data=words)

    async def stop(self) -> None:
        self._speaking = None
        # An empty message on the speech's own topic: one on another topic could overtake the next sentence.
        self._publish("play" if self._options.speech == "audio" else "say")
        await self._skills.stop()

    async def nod(self, nod: Nod) -> None:
        self._publish("nod", data=positive(nod.depth))

    async def look(self, look: Look) -> None:
        target = self._types["gaze"]()
        target.header.stamp = self._node.get_clock().now().to_msg()
        target.header.frame_id = self._options.gaze_frame
        target.point.x = 1.0
        target.point.y = math.tan(clamp(look.yaw, MAX_YAW))
        target.point.z = -math.tan(clamp(look.pitch, MAX_PITCH))
        self._publishers["gaze"].publish(target)
        self._skills.look(None if look == Look() else target)

    async def express(self, expression: Express) -> None:
        valence, arousal = clamp(expression.valence), clamp(expression.arousal)
        self._publish("expression", data=[valence, arousal])
        self._skills.express(valence, arousal)

    async def notify(self, event: Mapping[str, Any]) -> None:
        self._publish("events", data=json.dumps(dict(event)))

    async def _rest(self) -> None:
        await self.look(Look())
        await self.express(Express())
        await self.stop()
        # What DDS has not delivered yet dies with the node.
        await asyncio.sleep(2 * POLL_S)

    def _publish(self, topic: str, **fields: Any) -> None:
        self._publishers[topic].publish(self._types[topic](**fields))

    def _subscribe(self, topic: str, interface: str, callback: Callable[[Any], None]) -> None:
        qos = import_module("rclpy.qos")
        # Best effort hears any publisher, but the end of a sentence must not be lost.
        reliability = qos.ReliabilityPolicy.RELIABLE if topic == "speaking" else qos.ReliabilityPolicy.BEST_EFFORT
        hand_over = on_this_loop(callback)
        quality = qos.QoSProfile(depth=QUEUE_DEPTH, reliability=reliability)
        self._node.create_subscription(ros_type(interface), f"aizuchi/{topic}", lambda data: hand_over(data), quality)

    def _on_speaking(self, message: Any) -> None:
        if self._speaking is None:
            return
        if message.data:
            self._started = True
            self.report(Started(self._speaking))
        elif self._started:
            self.report(Finished(self._speaking))

    def _on_alive(self, message: Any) -> None:
        self._last_alive = time.monotonic()

    def _on_microphone(self, message: Any) -> None:
        self.report(from_pcm(message.data.tobytes(), RATE))

    def _present(self) -> bool:
        if self._last_alive is not None and time.monotonic() - self._last_alive > SILENCE_S:
            return False
        heard = {topic for topic, publisher in self._publishers.items() if publisher.get_subscription_count()}
        if self._options.speech == "loudspeaker":
            return bool(heard) or self._skills.served
        return "play" in heard if self._options.speech == "audio" else "say" in heard or self._skills.can_say

    async def _watch_presence(self) -> None:
        while self._present():
            await asyncio.sleep(POLL_S)
        raise ConnectionError("its node has gone")
