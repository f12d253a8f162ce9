"""ROS 2 on real rclpy, with the robot's node in a second process. test_confined.py runs this file."""

import sys

import pytest
from robot_stand_ins import ros4hri_interfaces
from robot_stand_ins.counterparts import Ros2StandIn, Ros4HriStandIn
from robot_stand_ins.visits import VISITS

from aizuchi.robot_adapters.conformance import CHECKS, run_check, trial_of, until
from aizuchi.robot_adapters.interface import Express, Look, Notify, Stop


@pytest.mark.parametrize("check", CHECKS + VISITS)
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


async def test_ros4hri_skills_are_used_where_they_are_served(monkeypatch):
    for module in ros4hri_interfaces.MODULES:
        monkeypatch.setitem(sys.modules, module, ros4hri_interfaces)

    async def check(node):
        async with trial_of(node) as trial:
            end = trial.say(60, "<set> Hi.")
            body = await until(node, lambda body: body.spoken and end in trial.reports, "The goal never ends")
            assert len(body.spoken[0]) == len("set Hi.")
            trial.say(60)
            await until(node, lambda body: body.speaking, "It never speaks")
            trial.link.send(Stop())
            await until(node, lambda body: not body.speaking, "The goal is not cancelled")
            trial.link.send(Look(0.3))
            trial.link.send(Express(-0.8))
            await until(node, lambda body: abs(body.yaw - 0.3) < 0.01, "It does not look")
            await until(node, lambda _: node.actor.state.get("expression") == "sad", "It does not look sad")
        await until(node, lambda body: body.yaw == 0, "It does not get its gaze back")

    await run_check(check, Ros4HriStandIn(speech="text"))
