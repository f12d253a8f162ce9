import signal

import pytest
from robot_stand_ins.catalogue import needs_qi
from robot_stand_ins.counterparts import NaoqiStandIn

from aizuchi.robot_adapters.conformance import run_check, trial_of, until
from aizuchi.robot_adapters.interface import RobotError, Started

pytestmark = needs_qi


async def test_it_gives_back_the_neck_the_gaze_and_the_microphone():
    async def check(nao):
        def held():
            return [nao.actor.state.get(part) for part in ("stiffness", "aware", "subscribed")]

        async with trial_of(nao):
            await until(nao, lambda _: held() == [{"Head": 1.0}, False, True], "It takes nothing")
        await until(nao, lambda _: held() == [{"Head": 0.0}, True, False], "It keeps something")

    await run_check(check, NaoqiStandIn())


async def test_its_own_voice_reports_its_start():
    async def check(nao):
        async with trial_of(nao) as trial:
            end = trial.say(5)
            await until(nao, lambda _: Started(end.id) in trial.reports, "No start")

    await run_check(check, NaoqiStandIn(speech="text", language="English"))


async def test_a_language_it_lacks_is_named():
    async def check(nao):
        with pytest.raises(RobotError, match="Klingon is not installed"):
            async with trial_of(nao):
                pass

    await run_check(check, NaoqiStandIn(speech="text", language="Klingon"))


async def test_a_robot_that_freezes_without_closing_its_socket_is_missed(monkeypatch):
    monkeypatch.setattr("aizuchi.robot_adapters.naoqi.PULSE_TIMEOUT_S", 0.5)

    async def check(nao):
        async with trial_of(nao, health=(False, True)) as trial:
            nao.process.send_signal(signal.SIGSTOP)
            await until(nao, lambda _: trial.health, "The loss goes unnoticed")
            monkeypatch.undo()
            nao.process.send_signal(signal.SIGCONT)
            await until(nao, lambda _: trial.health[-1], "It never reconnects")

    await run_check(check, NaoqiStandIn())
