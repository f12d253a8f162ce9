"""A robot's node, on real rclpy. Run with its namespace."""

import json
import math
import sys
import time
from array import array

import rclpy
from geometry_msgs.msg import PointStamped
from std_msgs.msg import Bool, Empty, Float32, Float32MultiArray, Int16MultiArray, String

from robot_stand_ins.acting import MICROPHONE_BLOCK, MICROPHONE_BLOCK_S, ReportingActor

actor = ReportingActor()
actor.state.update(events=[], announced=False)
rclpy.init(args=[])
node = rclpy.create_node("robot", namespace=sys.argv[1])
speaking = node.create_publisher(Bool, "aizuchi/speaking", 10)
alive = node.create_publisher(Empty, "aizuchi/alive", 10)
microphone = node.create_publisher(Int16MultiArray, "aizuchi/microphone", 10)


def announce():
    now_speaking = time.monotonic() < actor.state["speaking_until"]
    if now_speaking != actor.state["announced"]:
        actor.set(announced=now_speaking)
        speaking.publish(Bool(data=now_speaking))


def say(message):
    actor.begin(message.data) if message.data else actor.hush()
    announce()


def play(message):
    if message.data:
        actor.begin()
        actor.play(len(message.data) / 16_000)
    else:
        actor.hush()
    announce()


def gaze(message):
    point = message.point
    actor.set(yaw=math.atan2(point.y, point.x), pitch=math.atan2(-point.z, point.x))


def note(message):
    actor.set(events=[*actor.state["events"], json.loads(message.data)["type"]])


def tick():
    announce()
    alive.publish(Empty())
    microphone.publish(Int16MultiArray(data=array("h", MICROPHONE_BLOCK)))


node.create_subscription(Float32, "aizuchi/nod", lambda message: actor.nod(), 10)
node.create_subscription(PointStamped, "aizuchi/gaze", gaze, 10)
node.create_subscription(
    Float32MultiArray, "aizuchi/expression", lambda message: actor.set(valence=message.data[0]), 10
)
node.create_subscription(String, "aizuchi/events", note, 100)
node.create_subscription(String, "aizuchi/say", say, 10)
node.create_subscription(Int16MultiArray, "aizuchi/play", play, 10)
node.create_timer(MICROPHONE_BLOCK_S, tick)
actor.set()
rclpy.spin(node)
