import asyncio
import gc
import threading
from contextlib import asynccontextmanager
from pathlib import Path

import numpy as np
import pytest

from aizuchi.models.errors import UserError
from aizuchi.robot_adapters.interface import Audio, Capabilities, Nod, Robot, Typed
from aizuchi.runtime import jobs, live
from aizuchi.runtime.config import MAX_TEXT
from aizuchi.runtime.config_file import ConfigSource
from aizuchi.runtime.operator import HoldToTalk, LoadScenario, SetTraits
from aizuchi.runtime.parts import Parts
from aizuchi.runtime.responders.build import Dialogue
from aizuchi.runtime.responders.interface import Reply
from aizuchi.tools.testing.stand_ins import StandInHearing, StandInVoice

FIXED = {"responder.kind": "fixed", "responder.text": "I see. Go on."}


def test_new_traits_change_the_next_pause(conversation):
    talk, pauses = conversation(overrides=FIXED), []
    for traits in [(1, 0, 0), (0, 0, 1)]:
        talk.command(SetTraits(traits))
        wanted = talk.events[-1]["pause_ms"]
        talk.say("the weather has turned")
        pauses.append(talk.reply().pause_ms)
        assert pauses[-1] == pytest.approx(wanted, abs=10)
    assert pauses[1] - pauses[0] > 500


def test_the_backchannel_and_filler_amounts_change_what_is_heard(conversation):
    def counts(amount):
        talk = conversation(overrides=FIXED | {"controls.backchannel": amount, "controls.filler": amount})
        for _ in range(10):
            talk.say("and then we went on")
            talk.wait(0.5)
        talk.reply()
        fillers = sum(event.get("filler", False) for event in talk.events)
        nods = sum(isinstance(order, Nod) for _, order in talk.did)
        return sum(event["type"] == "backchannel" for event in talk.events), nods, fillers

    assert counts(0) == (0, 0, 0)
    assert counts(1) == (10, 10, 2)


def test_hold_to_talk_hears_only_while_held(conversation):
    talk = conversation(overrides=FIXED | {"hearing.hold_to_talk": True})
    talk.say("the crowd chatters")
    talk.command(HoldToTalk(True))
    talk.wait(0.1)
    talk.say("my own words")
    talk.command(HoldToTalk(False))
    talk.reply()
    assert [event["text"] for event in talk.events if event["type"] == "turn"] == ["my own words"]


def test_changing_scenario_starts_a_new_visit_with_its_character(conversation):
    talk = conversation()
    talk.command(LoadScenario("job-interview"))
    assert talk.reply().text and talk.session.lines
    assert talk.session.config.character.traits == (0.5, 0, 1)
    talk.say("I am delighted to be here")
    assert -1 <= talk.wait_for("emotion")["valence"] <= 1
    with pytest.raises(UserError, match="neither a file nor a scenario"):
        talk.command(LoadScenario("job"))


def test_overlong_text_is_refused_and_a_broken_observer_harms_nothing(conversation):
    talk = conversation(overrides=FIXED)
    talk.session.observe(lambda event: event["type"] == "turn" and 1 / 0)
    with pytest.raises(UserError, match="limit"):
        talk.command(Typed("a" * (MAX_TEXT + 1)))
    talk.command(Typed("the weather has turned"))
    assert talk.reply().text == "I see. Go on."


class WithMicrophone(Robot):
    @property
    def capabilities(self):
        return Capabilities(speech="audio", microphone=True)


@asynccontextmanager
async def live_session(responder, robot):
    overrides = {"turn.pause_range_ms": [100, 100], "turn.model_timeout_s": 0.5, "controls.filler": 0}
    parts = Parts(StandInHearing(), StandInVoice(), Dialogue(responder))
    session, events = live.LiveSession(ConfigSource(None, overrides), parts, robot, sound_card=False), asyncio.Queue()
    session.observe(events.put_nowait)

    async def next_event(**wanted):
        async with asyncio.timeout(20):
            while not wanted.items() <= (event := await events.get()).items():
                pass
        return event

    async with session:
        yield session, next_event


@pytest.mark.parametrize("fault", ["raises", "hangs"])
async def test_a_live_model_that_fails_gets_an_apology_and_the_next_turn_is_normal(fault, monkeypatch):
    monkeypatch.setattr(jobs, "HUNG_AFTER_S", 0.2)
    released = threading.Event()

    class Faulty:
        def respond(self, request):
            if request.heard == "bad" and (fault == "raises" or released.wait()):
                raise RuntimeError("boom")
            return Reply("Fine." if request.heard else "")

    async with live_session(Faulty(), Robot()) as (session, next_event):
        session.command(Typed("bad"))
        assert (await next_event(type="reply"))["text"].startswith("Sorry")
        session.command(Typed("good"))
        assert (await next_event(type="reply"))["text"] == "Fine."
    released.set()


async def test_a_lost_or_dead_microphone_is_reported_and_time_goes_on(monkeypatch):
    monkeypatch.setattr(live, "ONLY_ZEROS_S", 0.2)
    robot, level = WithMicrophone(), 0.01

    async def feed():
        while True:
            if level is not None:
                robot.report(Audio(np.full(960, level, np.float32), 48_000))
            await asyncio.sleep(0.02)

    class Silent:
        def respond(self, request):
            return Reply("")

    async with live_session(Silent(), robot) as (_, next_event):
        feeding = asyncio.create_task(feed())
        await next_event(part="microphone", ok=True)
        for broken, detail in [(None, "No samples"), (0.0, "only zeros")]:
            level = broken
            lost = await next_event(part="microphone", ok=False)
            assert detail in lost["detail"]
            assert (await next_event(type="tick"))["t"] >= lost["t"]
            level = 0.01
            await next_event(part="microphone", ok=True)
        feeding.cancel()


@pytest.mark.slow
def test_eight_hours_of_visitors_leave_nothing_behind(conversation, tmp_path):
    talk, marks = conversation("attentive-listening", {"record": tmp_path}, meaning=True), []
    for hour in range(1, 9):
        while talk.now < hour * 3600:
            for text in ["hello", "I have been walking all day", f"I saw {len(talk.did)} birds", "goodbye"]:
                talk.say(text)
                reply = talk.reply()
            wanted = talk.session._persona.pause_ms
            assert reply.pause_ms == pytest.approx(wanted, abs=10)
            talk.wait(50)
        del talk.events[:], talk.said[:], talk.did[:]
        gc.collect()
        marks.append((len(gc.get_objects()), threading.active_count(), len(list(Path("/dev/fd").iterdir()))))
        for folder in sorted(tmp_path.iterdir())[:-1]:
            (folder / "audio.wav").unlink(missing_ok=True)
    print(len(list(tmp_path.iterdir())), "visitors", marks)
    assert len(list(tmp_path.iterdir())) > 200
    assert marks[-1][0] < marks[1][0] * 1.02 and marks[-1][1] == marks[1][1] and marks[-1][2] <= marks[1][2] + 2
