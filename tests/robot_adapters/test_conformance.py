import pytest
from robot_stand_ins.catalogue import STAND_INS

from aizuchi.robot_adapters.conformance import CHECKS, run_check


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("stand_in", STAND_INS)
async def test_adapter_conforms(stand_in, check):
    await run_check(check, stand_in())
