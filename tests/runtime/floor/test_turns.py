from dataclasses import replace

import pytest
from floor_rig import LEAD_S, MANNER, Rig, sound

from aizuchi.robot_adapters.interface import Express, Nod, Typed
from aizuchi.runtime.floor import messages as m
from aizuchi.runtime.responders.interface import Reply, Turn


@pytest.mark.parametrize("pause_s", [0.25, 0.7, 1.85, 3.0])
def test_the_reply_starts_exactly_on_the_pause(pause_s):
    rig = Rig(pause_s=pause_s)
    end = rig.say("hello there")
    rig.wait(5)
    assert rig.spoken == ["Re hello there"]
    assert rig.of(m.Play)[0].start == pytest.approx(end + pause_s)
    assert rig.notes("pause") == [{"wanted_ms": pause_s * 1000, "extra_ms": 0, "kept_ms": pause_s * 1000}]
    assert [note["state"] for note in rig.notes("floor") if note["state"] != "pause"] == ["person", "robot", "open"]


def test_it_recognises_while_they_talk_and_drafts_early_in_the_silence():
    rig = Rig(pause_s=3)
    rig.say("a long story", 3)
    assert len(rig.of(m.Recognise)) > 3
    rig.wait(0.2)
    assert rig.of(m.Synthesise) and not rig.spoken


def test_a_draft_is_dropped_when_they_go_on_and_leaves_no_trace():
    rig = Rig(lambda request: Reply(f"Re {request.heard}" if request.heard else "", state=request.heard or None))
    rig.say("first")
    rig.wait(0.5)
    rig.say("second")
    rig.wait(3)
    assert rig.spoken == ["Re first second"]
    dropped, kept = rig.requests[-2:]
    assert (kept.history, kept.state, kept.seed) == ((), None, dropped.seed)


def test_a_draft_survives_a_sound_that_adds_no_words():
    rig = Rig()
    rig.say("first")
    rig.wait(0.3)
    end = rig.say("", 0.1)
    rig.wait(3)
    assert [request.heard for request in rig.requests] == ["", "first"]
    assert rig.of(m.Play)[0].start == pytest.approx(end + 0.7)


def test_a_turn_that_sounds_unfinished_gets_longer():
    rig = Rig()
    rig.extra_s = lambda text: 0.8 if text.endswith("a") else 0.0
    rig.say("I want a")
    rig.wait(1.2)
    rig.say("coffee")
    rig.wait(3)
    assert rig.spoken == ["Re I want a coffee"]


def test_sound_without_words_gets_no_reply():
    rig = Rig(filler=1)
    rig.say("")
    rig.wait(3)
    assert not rig.spoken and not rig.notes("turn") and rig.floor.state == "open"


def test_a_stirring_sound_delays_the_reply_but_only_a_little():
    rig = Rig()
    end = rig.say("hello")
    rig.tick = m.Tick(LEAD_S, stirring=True)
    rig.wait(3)
    assert rig.of(m.Play)[0].start == pytest.approx(end + 0.9, abs=0.011)


def test_the_turn_lasts_as_long_as_the_talk_button_is_held():
    rig = Rig()
    rig.tick = m.Tick(LEAD_S, holding=True)
    rig.say("hello")
    rig.wait(4)
    assert not rig.spoken
    rig.tick = m.Tick(LEAD_S)
    rig.wait(0.1)
    assert rig.spoken == ["Re hello"]


def test_a_lost_microphone_ends_the_turn():
    rig = Rig()
    rig._words.append((0.0, "cut off"))
    rig.feed(m.SpeechStarted(0.0))
    rig.wait(1)
    rig.feed(m.MicrophoneLost())
    rig.wait(2)
    assert rig.spoken == ["Re cut off"]


def test_a_new_manner_waits_for_the_next_turn():
    rig = Rig()
    rig.say("one")
    rig.feed(replace(MANNER, pause_s=2.0))
    rig.wait(3)
    rig.say("two")
    rig.wait(3)
    assert [note["kept_ms"] for note in rig.notes("pause")] == [700, 2000]


def test_typed_turns_keep_the_pause_and_the_history():
    rig = Rig()
    for text in ("one", "two"):
        rig.feed(Typed(text))
        rig.wait(2)
    assert rig.requests[-1].history == (Turn("person", "one"), Turn("robot", "Re one"))
    assert [note["kept_ms"] for note in rig.notes("pause")] == [700, 700]


def test_fillers_stand_at_each_position_and_count_as_the_start():
    rig = Rig(lambda request: Reply("Good. Tell me, please." if request.heard else ""), filler=1)
    end = rig.say("news")
    rig.wait(5)
    assert rig.spoken == ["Um,", "Good.", "Um,", "Tell me,", "Um,", "please."]
    assert rig.of(m.Play)[0].start == pytest.approx(end + 0.7)
    assert rig.notes("reply_end")[0]["text"] == "Good. Tell me, please."


@pytest.mark.parametrize(("filler", "spoken"), [(0, ["Re hi"]), (1e-9, ["Um,", "Re hi"])])
def test_a_late_reply_is_an_event_and_a_filler_holds_the_floor_unless_fillers_are_off(filler, spoken):
    rig = Rig(filler=filler)
    rig.delay = lambda job: 2.0 if isinstance(job, m.Respond) else 0.05
    rig.say("hi")
    rig.wait(4)
    assert rig.notes("late") == [{"stage": "respond"}]
    assert rig.spoken == spoken


@pytest.mark.parametrize("stage", [m.Recognise, m.Respond, m.Synthesise])
@pytest.mark.parametrize("fault", ["raises", "hangs"])
def test_a_failed_model_gets_an_apology_and_the_next_turn_is_normal(stage, fault):
    rig = Rig()
    rig.wait(0.1)
    rig.fails = lambda job: fault == "raises" and isinstance(job, stage)
    rig.delay = lambda job: None if fault == "hangs" and isinstance(job, stage) else 0.05
    rig.say("one")
    rig.wait(7)
    rig.fails, rig.delay = (lambda job: False), (lambda job: 0.05)
    rig.say("two")
    rig.wait(2)
    assert rig.spoken == ["Sorry.", "Re two"]
    assert rig.notes("alert")


def test_a_streamed_reply_is_spoken_as_it_comes():
    rig = Rig(lambda request: Reply("First.", rest=iter("x")) if request.heard else Reply(""))
    rig.say("hi")
    rig.wait(2)
    assert rig.spoken == ["First."] and rig.floor.state == "robot"
    rig.feed(m.Continued(rig.of(m.Respond)[-1].job, "Second.", more=False))
    rig.wait(1)
    assert rig.notes("reply_end") == [{"text": "First. Second.", "interrupted": False}]


def test_a_clause_starts_before_its_end_is_made_and_is_said_once():
    rig = Rig()
    rig.delay = lambda job: None if isinstance(job, m.Synthesise) else 0.05
    rig.say("hi")
    rig.wait(0.7)
    job, clause = rig.of(m.Synthesise)[-1].job, sound("Re hi")
    rig.feed(m.Synthesised(job, clause, more=True))
    assert rig.spoken == ["Re hi"]
    rig.feed(m.Synthesised(job, clause))
    rig.wait(7)
    assert rig.spoken == ["Re hi"] and not rig.notes("alert")


def test_emotion_and_gesture_reach_the_robot_only_with_a_spoken_reply():
    rig = Rig(lambda request: Reply("Oh." if request.heard else "", emotion=(-0.5, 0.2), gesture="bow"))
    rig.say("bad news")
    rig.wait(0.4)
    assert not rig.notes("emotion")
    rig.wait(1)
    assert Express(-0.5, 0.2) in rig.of(Express) and rig.of(Nod) == [Nod(1.0)]


def test_an_alert_does_not_wait_for_the_end_of_the_turn_and_comes_once():
    rig = Rig(lambda request: Reply("Help.", alert="danger") if request.heard else Reply(""), pause_s=3)
    rig.say("one")
    rig.wait(0.3)
    assert rig.notes("alert") == [{"text": "danger"}]
    rig.say("two")
    rig.wait(5)
    assert len(rig.notes("alert")) == 1


def cue_through(rig, seconds):
    for _ in range(round(seconds * 10)):
        rig.wait(0.1)
        rig.feed(m.BackchannelCue())


def test_one_backchannel_to_a_pause_with_a_nod_and_in_varied_forms():
    rig = Rig(pause_s=2)
    for _ in range(4):
        rig.say("and then")
        cue_through(rig, 1.5)
    assert len(rig.notes("backchannel")) == len(rig.of(Nod)) == 4
    assert rig.spoken[0] != rig.spoken[1] != rig.spoken[2]


def test_no_backchannel_over_speech_or_without_words():
    rig = Rig(pause_s=2)
    rig.say("")
    cue_through(rig, 0.5)
    rig.feed(m.SpeechStarted(rig.now))
    cue_through(rig, 2)
    assert not rig.spoken and not rig.of(Nod)


@pytest.mark.parametrize(("pause_s", "clear_s"), [(0.9, 0.25), (1.5, 0.38)])
def test_a_backchannel_ends_well_before_the_reply_even_of_a_quick_character(pause_s, clear_s):
    rig = Rig(pause_s=pause_s)
    end = rig.say("done")
    cue_through(rig, 3)
    (backchannel,) = rig.notes("backchannel")
    assert end + pause_s - backchannel["end"] >= clear_s


def test_with_no_room_before_the_reply_it_only_nods():
    rig = Rig(pause_s=0.45)
    rig.say("done")
    cue_through(rig, 2)
    assert rig.spoken == ["Re done"] and len(rig.of(Nod)) == 1
