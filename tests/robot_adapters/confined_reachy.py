"""Reachy against the maker's daemon. test_confined.py runs this file."""

import asyncio
import itertools
import statistics

import pytest
import pytest_asyncio
from robot_stand_ins.reachy_daemon import ReachyDaemon
from robot_stand_ins.visits import VISITS, visit_with

from aizuchi.robot_adapters import conformance
from aizuchi.robot_adapters.conformance import CHECKS, trial_of, until
from aizuchi.robot_adapters.interface import Express, Look, Nod, RobotError
from aizuchi.robot_adapters.link import RobotLink
from aizuchi.robot_adapters.reachy_pose import MAX_PITCH, MAX_YAW
from aizuchi.robot_adapters.registry import create_robot

pytestmark = pytest.mark.asyncio(loop_scope="module")
BACKCHANNELS = 20


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def daemon():
    daemon = ReachyDaemon()
    try:
        await daemon.start()
        yield daemon
    finally:
        await daemon.kill()


async def test_the_head_moves_with_each_backchannel(daemon):
    """Prints the time from a backchannel's first sample to the first pose read back with 0.01 rad of pitch."""
    delays_ms, murmurs = [], asyncio.Queue()
    eager = {"controls.backchannel": 1, "controls.switching_pause": 1}
    async with visit_with(daemon, **eager) as visit:
        visit.session.robot.say = murmurs.put
        await asyncio.sleep(1)
        for _ in range(BACKCHANNELS):
            visit.person.say("and then we walked on", 1.2)
            murmur = await asyncio.wait_for(murmurs.get(), 10)
            await until(daemon, lambda body: body.pitch > 0.06, "It does not nod")
            moved = next(at for at, pitch in daemon.pitches if at > murmur.start - 0.3 and pitch > 0.01)
            delays_ms.append(1000 * (moved - murmur.start))
        assert not visit.seen("reply")
    print(
        f"\nBackchannel to head movement: median {statistics.median(delays_ms):.0f} ms, worst {max(delays_ms):.0f} ms"
    )


async def test_every_extreme_of_the_blend_can_be_reached(daemon):
    async with trial_of(daemon) as trial:
        for side, down in itertools.product((-1, 1), repeat=2):
            trial.link.send(Express(1, 0))
            trial.link.send(Look(9 * side, 9 * down))
            corner = pytest.approx((side * MAX_YAW, down * MAX_PITCH), abs=0.01)
            await until(daemon, lambda body, corner=corner: (body.yaw, body.pitch) == corner, "Out of reach")
            trial.link.send(Nod(1))
            await until(daemon, lambda body, down=down: body.pitch > down * MAX_PITCH + 0.19, "No room to nod")


async def test_a_daemon_without_media_is_not_taken_for_one_that_speaks(daemon):
    with pytest.raises(RobotError, match="cannot play sound"):
        async with RobotLink(create_robot(daemon.spec, {"speech": "audio"}), print):
            pass


async def test_the_daemon_takes_our_upload(daemon, monkeypatch):
    """It cannot sound here, but it checks the file, stores it and is asked to play it."""
    robot = create_robot(daemon.spec, {"speech": "audio"})
    monkeypatch.setattr(robot, "_wait_until_ready", lambda: asyncio.sleep(0))
    monkeypatch.setattr(daemon, "robot", lambda: robot)
    async with trial_of(daemon) as trial:
        end = trial.say(0.3)
        await until(daemon, lambda _: end in trial.reports, "The sentence never ends")
        assert "aizuchi.wav" in (await daemon.get("media/sounds"))["files"]
    assert "aizuchi.wav" not in (await daemon.get("media/sounds"))["files"]


@pytest.mark.parametrize("check", VISITS + CHECKS)
async def test_it_conforms(daemon, check):
    await until(daemon, lambda body: abs(body.pitch) < conformance.STRAIGHT, "It is not at rest")
    daemon.actor.set(nods=0)
    await check(daemon)
