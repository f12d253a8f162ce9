"""A robot's node that serves only the ROS4HRI skills. Run with its namespace."""

import sys
import time

import rclpy
from rclpy.action import ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import MultiThreadedExecutor
from std_msgs.msg import String
from test_msgs.action import Fibonacci

from robot_stand_ins.acting import ReportingActor

actor = ReportingActor()
rclpy.init(args=[])
node = rclpy.create_node("robot", namespace=sys.argv[1])


def say(goal):
    end = time.monotonic() + actor.begin("x" * goal.request.order)
    while time.monotonic() < end and not goal.is_cancel_requested:
        time.sleep(0.01)
    actor.hush()
    goal.canceled() if goal.is_cancel_requested else goal.succeed()
    return Fibonacci.Result()


def look_at(goal):
    actor.set(yaw=goal.request.order / 1000)
    goal.succeed()
    return Fibonacci.Result()


cancellable = {"cancel_callback": lambda goal: CancelResponse.ACCEPT, "callback_group": ReentrantCallbackGroup()}
node.create_subscription(String, "skill/set_expression", lambda message: actor.set(expression=message.data), 10)
servers = (
    ActionServer(node, Fibonacci, "skill/look_at", look_at),
    ActionServer(node, Fibonacci, "skill/say", say, **cancellable),
)
actor.set()
rclpy.spin(node, MultiThreadedExecutor(3))
