"""Random orders of speech, late results, failures and operator commands. The rig itself fails on two sounds at once."""

from itertools import count, pairwise
from random import Random

import pytest
from floor_rig import Rig

from aizuchi.robot_adapters.interface import Stop, Typed
from aizuchi.runtime.floor import messages as m
from aizuchi.runtime.operator import Approve, NewVisitor, Speak, Wizard
from aizuchi.runtime.responders.interface import Reply


def answer(request):
    """Names the turn's last word in every word, so that any piece of a reply shows what it answers."""
    last = [word for word in request.heard.split() if word.startswith("w")][-1:]
    return Reply(f"re-{last[0]} re-{last[0]}, re-{last[0]} re-{last[0]} re-{last[0]}." if last else "")


def storm(seed, operator):
    random = Random(seed)
    rig = Rig(answer, pause_s=random.choice([0.25, 0.7, 2]), filler=random.choice([0, 0.5]), job_timeout_s=2)
    rig.delay = lambda job: random.choices([0.02, 0.2, 1.0, 3.0, None], [70, 20, 6, 2, 2])[0]
    rig.fails = lambda job: random.random() < 0.04
    rig.extra_s = lambda text: random.choice([0, 0, 0.8])
    numbers, said = count(), []

    def speak():
        said.append((rig.now, f"w{next(numbers)}"))
        rig.say(f"stop {said[-1][1]}", random.choice([0.1, 0.7, 1.5]))

    def type_in():
        said.append((rig.now, f"w{next(numbers)}"))
        rig.feed(Typed(said[-1][1]))

    moves = [speak] * 4 + [type_in, lambda: rig.say(random.choice(["", "mm"]), 0.3)]
    moves += [lambda: rig.feed(m.BackchannelCue())] * 2
    if operator:
        commands = [Stop(), NewVisitor(), Speak("A line."), Approve(), Wizard(True), Wizard(False), m.MicrophoneLost()]
        moves += [lambda: rig.feed(random.choice([*commands, m.MouthChanged(False), m.MouthChanged(True)]))] * 4
    for _ in range(25):
        random.choice(moves)()
        rig.wait(random.choice([0.01, 0.2, 0.3, 0.7, 0.9, 2, 4]))
    rig.feed(Wizard(False))
    rig.feed(m.MouthChanged(True))
    rig.wait(15)
    return rig, said


@pytest.mark.parametrize("seed", range(60))
def test_it_never_says_a_stale_reply_and_never_stays_stuck(seed):
    rig, said = storm(seed, operator=True)
    for now, action in rig.actions:
        if isinstance(action, m.Note) and action.type == "reply" and action.fields["text"].startswith("re-"):
            assert action.fields["text"].split()[0] == "re-" + [word for at, word in said if at < now][-1]
    assert rig.floor.state == "open" and rig.floor.waiting and rig.sounding is None

    rig.delay, rig.fails = (lambda job: 0.02), (lambda job: False)
    rig.say("the way")
    rig.wait(4)
    assert rig.notes("reply")[-1]["text"].startswith("re-way")


@pytest.mark.parametrize("seed", range(60))
def test_each_finished_turn_is_answered_once(seed):
    rig, said = storm(seed, operator=False)
    notes = [(now, a) for now, a in rig.actions if isinstance(a, m.Note) and a.type in ("turn", "reply", "reply_end")]
    for (now, note), (_, following) in pairwise([*notes, (0, m.Note("turn", {}))]):
        if note.type == "reply_end":
            # A second reply needs a turn of its own, unless it is the apology for one that could not be recognised.
            assert following.type == "turn" or following.fields["text"] == "Sorry."
        elif note.type == "reply":
            assert following.type == "reply_end"
        elif "w" in note.fields["text"] and not any(at == now for at, _ in said):  # Typing cuts a turn short.
            # They may break in while a filler still holds the floor.
            assert following.type == "reply" or following.fields["interrupted"]
    assert sum(note.type == "reply" for _, note in notes) > 0
