import pytest
from robot_stand_ins.catalogue import STAND_INS
from robot_stand_ins.visits import VISITS

from aizuchi.robot_adapters.conformance import run_check

# A visit takes its real time, so `make test` has only one robot that plays our sound and one with its own voice.
QUICK = ("furhat-audio", "erica")
ROBOTS = [
    robot if robot.id in QUICK else pytest.param(*robot.values, id=robot.id, marks=[*robot.marks, pytest.mark.slow])
    for robot in STAND_INS
]


@pytest.mark.parametrize("visit", VISITS)
@pytest.mark.parametrize("stand_in", ROBOTS)
async def test_a_whole_session(stand_in, visit):
    await run_check(visit, stand_in())
