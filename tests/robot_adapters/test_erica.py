import pytest
from robot_stand_ins.counterparts import free_port
from robot_stand_ins.erica import EricaStandIn

from aizuchi.robot_adapters.conformance import run_check, trial_of, until
from aizuchi.robot_adapters.interface import Finished, RobotError, Started


async def test_answers_need_no_newline():
    async def check(erica):
        async with trial_of(erica) as trial:
            trial.say(60, "Hi.")
            await until(erica, lambda _: trial.reports == [Started(1), Finished(1)], "The answers are not read")

    await run_check(check, EricaStandIn(ending=b""))


async def test_the_server_that_is_missing_is_named():
    async def check(erica):
        erica.options["face_port"] = port = free_port()
        with pytest.raises(RobotError, match=f"refused on port {port}"):
            async with trial_of(erica):
                pass

    await run_check(check, EricaStandIn())
