import pytest
from floor_rig import Rig

from aizuchi.robot_adapters.interface import Stop
from aizuchi.runtime.floor import messages as m
from aizuchi.runtime.responders.interface import Reply, Turn

LONG = "one two three four five six seven eight nine ten eleven twelve"


def speaking(after_s, text=LONG, **manner):
    """A rig whose robot began its reply `after_s` ago."""
    rig = Rig(lambda request: Reply({"": "", "go": text}.get(request.heard, f"Re {request.heard}")), **manner)
    rig.say("go")
    rig.wait(0.7 + after_s)
    return rig


def test_it_stops_at_the_first_sign_of_speech():
    rig = speaking(1.1)
    rig.feed(m.SpeechStarted(rig.now))
    assert rig.of(Stop) and rig.floor.state == "overlap"


@pytest.mark.parametrize(("heard", "seconds"), [("mm hm", 0.5), ("yeah okay yeah", 1.5), ("", 0.8), ("mom", 0.3)])
def test_after_a_murmur_or_a_cough_it_carries_on_from_the_same_word(heard, seconds):
    rig = speaking(1.1)
    rig.say(heard, seconds)
    rig.wait(5)
    assert rig.spoken == [LONG, "five six seven eight nine ten eleven twelve"]
    assert rig.notes("reply_end") == [{"text": LONG, "interrupted": False}]
    assert len(rig.notes("turn")) == 1


@pytest.mark.parametrize(("heard", "seconds"), [("but what about", 1.0), ("stop", 0.3)])
def test_after_an_interruption_the_history_holds_only_what_was_heard(heard, seconds):
    rig = speaking(1.1)
    rig.say(heard, seconds)
    rig.wait(3)
    assert rig.requests[-1].history == (Turn("person", "go"), Turn("robot", "one two three four"))
    assert rig.spoken == [LONG, f"Re {heard}"]


def test_going_on_as_the_robot_starts_makes_one_turn():
    rig = speaking(0.3)
    rig.say("please", 0.3)
    rig.wait(3)
    assert (rig.requests[-1].heard, rig.requests[-1].history) == ("go please", ())
    assert [(turn["number"], turn["text"]) for turn in rig.notes("turn")] == [(1, "go"), (1, "go please")]


def test_a_short_answer_over_the_end_of_a_question_is_a_turn():
    rig = speaking(2.7, LONG + "?")
    rig.say("yeah", 0.3)
    rig.wait(3)
    assert rig.spoken[-1] == "Re yeah"


def test_with_interruptions_off_it_does_not_listen_while_it_speaks():
    rig = speaking(1.1, interruptible=False)
    assert not rig.floor.listening
    rig.say("but what about")
    rig.wait(3)
    assert rig.spoken == [LONG] and not rig.of(Stop) and rig.floor.listening


def test_a_reply_waits_for_a_lost_robot():
    rig = speaking(1.1)
    rig.feed(m.MouthChanged(False))
    rig.wait(4)
    assert len(rig.spoken) == 1
    rig.feed(m.MouthChanged(True))
    rig.wait(4)
    assert rig.notes("reply_end") == [{"text": LONG, "interrupted": False}]


def test_a_reply_goes_stale_if_the_robot_stays_away():
    rig = speaking(1.1)
    rig.feed(m.MouthChanged(False))
    rig.wait(11)
    rig.feed(m.MouthChanged(True))
    rig.wait(4)
    assert len(rig.spoken) == 1 and rig.floor.state == "open"
