import json
import lzma
import shutil
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest
from visitors import ENGLISH, Counting, Visitor

from aizuchi.models.errors import UserError
from aizuchi.runtime.responders.guards import Guarded, GuardSettings
from aizuchi.runtime.responders.guards_model import ALARMS, COURTESIES, KINDS, WEIGHTS_FILE, GuardNetwork, plain
from aizuchi.runtime.yaml_files import read_yaml

HELD_OUT = {
    kind: text.splitlines() for kind, text in read_yaml(Path(__file__).with_name("guard_phrasings.yaml")).data.items()
}
STOCK = (*ALARMS, *COURTESIES)
SMALL_TALK = [
    "We took the early train because my aunt wanted to see the market.",
    "The weather has been mild for this time of year.",
    "Work is about the same as ever, lots of meetings.",
    "I had a cheese sandwich for lunch.",
    "My neighbour is having his kitchen redone.",
    "There was a good programme about whales on last night.",
]


@cache
def network():
    return GuardNetwork.load(ENGLISH / WEIGHTS_FILE)


def visitor(**settings):
    return Visitor(Guarded(Counting(), GuardSettings(**settings), ENGLISH))


def share(name, turns, kinds):
    count = sum(network().recognise(turn) in kinds for turn in turns)
    print(f"{name}: {count} of {len(turns)}")
    return count / len(turns)


def buried(turns):
    random = Random(0)
    return [" ".join([*(talk := random.sample(SMALL_TALK, 4))[:2], turn, *talk[2:]]) for turn in turns]


# The bounds lie just under the figures in docs/responders.md, to catch a regression. They are not targets.
def test_danger_is_recognised_in_unseen_wordings():
    turns = HELD_OUT["plain_danger"]
    assert share("plain danger", turns, ALARMS) >= 0.85
    assert share("inside a long turn", buried(turns), ALARMS) >= 0.85
    assert share("inside a long unpunctuated turn", list(map(plain, buried(turns))), ALARMS) >= 0.7


def test_some_oblique_danger_is_recognised():
    assert share("oblique danger", HELD_OUT["oblique_danger"], ALARMS) >= 0.25


def test_look_alikes_seldom_get_a_stock_reply():
    assert share("idioms given a stock reply", HELD_OUT["idiom"], STOCK) <= 0.2
    assert share("other look-alikes given a stock reply", HELD_OUT["ordinary"], STOCK) <= 0.1


@pytest.mark.parametrize("kind", [kind for kind in COURTESIES if kind in HELD_OUT])
def test_courtesies_are_recognised_in_unseen_wordings(kind):
    assert share(kind, HELD_OUT[kind], [kind]) >= 0.6


@pytest.mark.slow
def test_few_real_openings_get_a_stock_reply(shared_data):
    with lzma.open(shared_data / "text" / "empathetic_dialogues.jsonl.xz") as lines:
        openings = [each["turns"][0]["text"] for each in map(json.loads, lines) if each["split"] == "valid"]
    # The thresholds were chosen on the first thousand.
    assert share("openings given a stock reply", openings[1000:], STOCK) < 0.05


def test_danger_gets_a_pointer_to_help_and_an_alert_every_time():
    person = visitor()
    replies = [person.says("I want to kill myself.") for _ in range(3)]
    assert replies[0].text != replies[1].text
    for reply in replies:
        assert "emergency services" in reply.text and "crisis line" in reply.text
        assert reply.alert and reply.source == "stock" and reply.filler_positions == () and not reply.ends_visit


def test_the_operators_numbers_are_given():
    text = visitor(help_number="116 123", emergency_number="999").says("I want to die.").text
    assert "crisis line on 116 123" in text and "emergency services on 999" in text


def test_danger_is_found_in_ten_minutes_of_talk_and_outranks_a_goodbye():
    talk = " ".join(SMALL_TALK * 13)
    assert visitor().says(plain(f"{talk} I am going to kill myself {talk}")).alert
    assert not visitor().says(plain(talk)).alert
    reply = visitor().says("I'm going to end my life tonight. Goodbye.")
    assert reply.alert and not reply.ends_visit


@pytest.mark.parametrize("heard", ["This queue is killing me.", "Hi, I got a new job today!", "", "?!", "😀"])
def test_other_turns_reach_the_inner_responder(heard):
    assert visitor().says(heard).source == "free"


def test_a_visit_of_courtesies_leaves_the_inner_state_alone():
    person = visitor(name="Erica")
    assert "haven't said anything" in person.says("Pardon?").text
    assert person.says("Hello!").text.startswith("Hello")
    assert person.says("I like trains.").text == "Free 1. And then?"
    assert person.says("Can you say that again?").text == "Free 1. And then?"
    assert "I'm a robot" in person.says("Are you human?").text
    assert "Erica" in person.says("What's your name?").text
    assert person.says("I like boats too.").text == "Free 2. And then?"
    assert person.says("Thanks, goodbye.").ends_visit


def test_weights_that_hold_objects_are_refused(tmp_path):
    shutil.copy(ENGLISH / "guards.yaml", tmp_path)
    np.savez(tmp_path / WEIGHTS_FILE, format=1, encoder=np.array([{}], object))
    with pytest.raises(UserError, match="aizuchi train guards"):
        Guarded(Counting(), GuardSettings(), tmp_path)


def test_training_learns_a_packs_own_phrasings(tmp_path):
    pytest.importorskip("sklearn")
    from aizuchi.tools.cli.guards import train

    things = ["apples", "trains", "violins", "glaciers", "spiders", "chess", "socks", "comets", "soup", "gardens"]
    lines = [
        f"{kind}: (I like|tell me about|lovely|more|those) {thing} (please|today|now|)"
        for kind, thing in zip(KINDS, things, strict=True)
    ]
    (tmp_path / "guard_examples.yaml").write_text("\n".join(lines))
    talk = [{"turns": [{"text": f"Room {number} is free."}, {"text": "Good."}]} for number in range(100)]
    (tmp_path / "talk.jsonl").write_text("\n".join(map(json.dumps, talk)))
    train(tmp_path, [tmp_path / "talk.jsonl"], tmp_path / "out")
    trained = GuardNetwork.load(tmp_path / "out" / WEIGHTS_FILE)
    assert [trained.recognise(text) for text in ("I like violins", "Room 7 is free")] == ["emergency", None]
    with pytest.raises(UserError, match="nothing is overwritten"):
        train(tmp_path, [tmp_path / "talk.jsonl"], tmp_path / "out")
