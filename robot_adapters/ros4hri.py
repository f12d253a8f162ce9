"""The ROS4HRI skills. Each is used where its package is installed and the robot serves it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from aizuchi.robot_adapters.remote import on_this_loop
from aizuchi.robot_adapters.ros2_node import ros_type

# Below this much valence or arousal, a face that only knows named expressions stays neutral.
NOTICEABLE = 0.3


class Skills:
    def __init__(self, node: Any) -> None:
        self._say = _action(node, "communication_skills/action/Say", "skill/say")
        self._look_at = _action(node, "interaction_skills/action/LookAt", "skill/look_at")
        self._expression: Any = None
        with suppress(ImportError):
            message = ros_type("interaction_skills/msg/SetExpression")
            self._expression = node.create_publisher(message, "skill/set_expression", 10)
        self._goal: asyncio.Future[Any] | None = None

    @property
    def can_say(self) -> bool:
        return bool(self._say and self._say.server_is_ready())

    @property
    def can_look(self) -> bool:
        return bool(self._look_at and self._look_at.server_is_ready())

    @property
    def served(self) -> bool:
        return self.can_say or self.can_look or bool(self._expression and self._expression.get_subscription_count())

    async def say(self, words: str, finished: Callable[[], None]) -> None:
        goal = ros_type("communication_skills/action/Say").Goal(input=words)
        # Shielded, since a stop that comes before the goal is accepted still needs its handle.
        self._goal = _awaitable(self._say.send_goal_async(goal))
        handle = await asyncio.shield(self._goal)
        if handle.accepted:
            handle.get_result_async().add_done_callback(on_this_loop(lambda result: finished()))
        else:
            finished()

    async def stop(self) -> None:
        if self._goal and (handle := await asyncio.shield(self._goal)).accepted:
            await _awaitable(handle.cancel_goal_async())
        self._goal = None

    def look(self, target: Any | None) -> None:
        """At a `PointStamped`, or with None back at the person."""
        if self.can_look:
            goal = ros_type("interaction_skills/action/LookAt").Goal
            self._look_at.send_goal_async(goal(policy="auto") if target is None else goal(target=target))

    def express(self, valence: float, arousal: float) -> None:
        if self._expression:
            message = self._expression.msg_type()
            message.expression.expression = _expression_name(valence, arousal)
            message.expression.valence, message.expression.arousal = valence, arousal
            self._expression.publish(message)


def _action(node: Any, interface: str, name: str) -> Any:
    with suppress(ImportError):
        return import_module("rclpy.action").ActionClient(node, ros_type(interface), name)
    return None


def _awaitable(ros_future: Any) -> asyncio.Future[Any]:
    future = asyncio.get_running_loop().create_future()

    def settle(done: Any) -> None:
        if not future.done():
            future.set_result(done.result())

    ros_future.add_done_callback(on_this_loop(settle))
    return future


def _expression_name(valence: float, arousal: float) -> str:
    if valence > NOTICEABLE:
        return "excited" if arousal > 2 * NOTICEABLE else "happy"
    return "sad" if valence < -NOTICEABLE else "neutral"
