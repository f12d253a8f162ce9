"""ROS 2 on real rclpy, with the robot's node in a second process. test_confined.py runs this file."""

import pytest
from robot_stand_ins.counterparts import Ros2StandIn

from aizuchi.robot_adapters.conformance import CHECKS, run_check, trial_of, until
from aizuchi.robot_adapters.interface import Notify


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("speech", ["loudspeaker", "audio", "text"])
async def test_it_conforms(speech, check):
    await run_check(check, Ros2StandIn(speech=speech, microphone=speech == "audio"))


async def test_events_are_published_in_order():
    async def check(node):
        async with trial_of(node) as trial:
            kinds = ["visitor", "turn", "reply"]
            for kind in kinds:
                trial.link.send(Notify({"type": kind, "t": 0.0}))
            await until(node, lambda _: node.actor.state["events"] == kinds, "Events are missing")

    await run_check(check, Ros2StandIn())
