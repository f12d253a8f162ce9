"""Every adapter in each of its ways of speaking, with a counterpart that starts in a moment."""

from functools import partial
from importlib.util import find_spec

import pytest

from robot_stand_ins.counterparts import NaoqiStandIn, NoBody
from robot_stand_ins.erica import EricaStandIn
from robot_stand_ins.furhat import FurhatStandIn
from robot_stand_ins.reachy import ReachyStandIn
from robot_stand_ins.simulator import SimulatorTab

needs_qi = pytest.mark.skipif(not find_spec("qi"), reason="the naoqi extra is not installed")

STAND_INS = [
    pytest.param(NoBody, id="speaker"),
    pytest.param(SimulatorTab, id="simulator"),
    pytest.param(partial(SimulatorTab, text_only=True), id="simulator-text"),
    pytest.param(FurhatStandIn, id="furhat-audio"),
    pytest.param(partial(FurhatStandIn, speech="text"), id="furhat-text"),
    pytest.param(partial(ReachyStandIn, speech="audio"), id="reachy-audio"),
    pytest.param(NaoqiStandIn, id="naoqi-audio", marks=needs_qi),
    pytest.param(partial(NaoqiStandIn, speech="text"), id="naoqi-text", marks=needs_qi),
    pytest.param(EricaStandIn, id="erica"),
]
