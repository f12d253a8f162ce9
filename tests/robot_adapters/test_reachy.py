from itertools import pairwise

import pytest
from robot_stand_ins.reachy import ReachyStandIn

from aizuchi.robot_adapters.conformance import run_check, trial_of, until
from aizuchi.robot_adapters.interface import Express, Look, Nod, RobotError
from aizuchi.robot_adapters.reachy_pose import TOP_SPEEDS, Pose, PoseBlender
from aizuchi.robot_adapters.registry import create_robot

ASLEEP = Pose(x=-0.021, z=-0.044, pitch=0.43, right_antenna=-3.05, left_antenna=3.05)


def test_it_uses_its_sound_card_where_attached_and_uploads_from_elsewhere():
    assert create_robot("reachy").capabilities.speech == "loudspeaker"
    assert create_robot("reachy:robot.example").capabilities.speech == "audio"


def test_it_rises_from_sleep_without_a_jump_even_after_a_stall():
    blender = PoseBlender(ASLEEP, 0.0)
    poses = [ASLEEP, *(blender.advance(10 + step / 50) for step in range(200))]
    for before, after in pairwise(poses):
        assert all(abs(b - a) <= 0.0401 * speed for a, b, speed in zip(before, after, TOP_SPEEDS, strict=True))
    assert poses[-1] == pytest.approx(Pose(), abs=1e-3) and not blender.moving


def test_a_nod_adds_to_the_gaze_and_a_second_one_does_not_jerk_it():
    blender = PoseBlender(Pose(), 0.0)
    blender.look, blender.expression = Look(9, 9), Express(-1, -1)
    settled = [blender.advance(step / 50) for step in range(150)][-1]
    pitches = []
    for step in range(150, 172):
        blender.nod(Nod(1), step / 50)
        pitches.append(blender.advance(step / 50).pitch)
    assert max(pitches) == pytest.approx(settled.pitch + 0.22, abs=0.01)
    assert max(abs(b - a) for a, b in pairwise(pitches)) < 0.035


async def test_a_daemon_without_media_is_not_taken_for_one_that_speaks():
    async def check(reachy):
        reachy.media = False
        with pytest.raises(RobotError, match="cannot play sound"):
            async with trial_of(reachy):
                pass

    await run_check(check, ReachyStandIn(speech="audio"))


async def test_no_sentence_is_left_on_the_robot():
    async def check(reachy):
        async with trial_of(reachy) as trial:
            trial.say(1)
            await until(reachy, lambda body: body.speaking, "It never speaks")
            assert reachy.sounds
        assert not reachy.sounds

    await run_check(check, ReachyStandIn(speech="audio"))
