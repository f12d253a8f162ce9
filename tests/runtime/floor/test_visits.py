import pytest
from floor_rig import Rig

from aizuchi.robot_adapters.interface import Stop
from aizuchi.runtime.operator import Approve, NewVisitor, Speak, Wizard
from aizuchi.runtime.responders.interface import Reply, Turn


def remembering(request):
    return (
        Reply(f"Re {request.heard}", state="secret", ends_visit=request.heard == "bye") if request.heard else Reply("")
    )


@pytest.mark.parametrize("ending", ["goodbye", "silence", "operator"])
def test_nothing_of_one_visitor_reaches_the_next(ending):
    rig = Rig(remembering)
    rig.say("bye" if ending == "goodbye" else "my secret")
    rig.wait(50 if ending == "silence" else 3)
    if ending == "operator":
        rig.feed(NewVisitor())
    rig.say("hello")
    rig.wait(1)
    assert (rig.requests[-1].history, rig.requests[-1].state) == ((), None)
    assert rig.notes("visitor") == [{"number": 1}, {"number": 2}]


def test_an_empty_hall_is_not_greeted_again_and_again():
    rig = Rig(lambda request: Reply("Welcome."))
    rig.wait(300)
    assert rig.spoken == ["Welcome."]


def test_a_time_out_asks_the_responder_once():
    rig = Rig(lambda request: Reply("Name?", timeout_s=2) if request.cue == "opening" else Reply("Still there?"))
    rig.wait(10)
    assert rig.spoken == ["Name?", "Still there?"]


def test_the_wizard_approves_a_draft():
    rig = Rig()
    rig.feed(Wizard(True))
    rig.say("hi")
    rig.wait(10)
    assert not rig.spoken and rig.notes("draft")[-1] == {"text": "Re hi"} and not rig.notes("late")
    rig.feed(Approve())
    assert rig.spoken == ["Re hi"] and rig.notes("draft")[-1] == {"text": ""}


def test_the_wizards_own_line_takes_the_place_of_the_draft():
    rig = Rig()
    rig.feed(Wizard(True))
    rig.say("hi")
    rig.wait(1)
    rig.feed(Speak("Welcome."))
    rig.wait(1)
    rig.feed(Wizard(False))
    rig.say("thanks")
    rig.wait(2)
    assert rig.spoken == ["Welcome.", "Re thanks"]
    assert rig.requests[-1].history == (Turn("person", "hi"), Turn("robot", "Welcome."))


def test_stop_silences_a_reply_for_good():
    rig = Rig()
    rig.say("a b c d e f g h")
    rig.wait(1.3)
    rig.feed(Stop())
    rig.wait(5)
    assert rig.notes("reply_end") == [{"text": "Re a", "interrupted": True}] and len(rig.spoken) == 1
