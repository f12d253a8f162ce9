from functools import cache
from random import Random

import pytest
from visitors import CONFIGS, ENGLISH, Counting, Visitor

from aizuchi.runtime.responders.script import ScriptResponder
from aizuchi.runtime.responders.script_file import load_script

NAMES = ["job-interview", "lab-guide", "attentive-listening"]
ANSWERS = ["Yes.", "No.", "I don't know.", "I'm Ada.", "I built a boat with my sister.", "Happy.", "Feelings, please."]


@cache
def scenario(name):
    return ScriptResponder(CONFIGS / "scenarios" / f"{name}.yaml", Counting(), ENGLISH)


def visit(name, answer, amount):
    visitor = Visitor(scenario(name), {"utterance_amount": amount})
    replies = [visitor.arrives()]
    while not replies[-1].ends_visit:
        assert len(replies) < 40
        replies.append(visitor.says(answer()))
    return [reply.text for reply in replies]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("seed", range(10))
def test_any_answers_lead_to_the_end_without_a_repeated_or_unfinished_line(name, seed):
    random = Random(seed)
    said = visit(name, lambda: random.choice(ANSWERS), seed / 9)
    assert len(said) >= 8 and len(set(said)) == len(said)
    assert all(text[-1] in ".?!" and not set(text) & set("{}[]\0") for text in said)


@pytest.mark.parametrize("name", NAMES)
def test_the_long_wordings_are_much_longer(name):
    short, long = (len(" ".join(visit(name, lambda: ANSWERS[4], amount)).split()) for amount in (0, 1))
    assert long > 1.3 * short


@pytest.mark.parametrize("name", NAMES)
def test_the_visitor_can_stop_at_any_time(name):
    visitor = Visitor(scenario(name))
    visitor.arrives()
    assert not visitor.says("My legs said let's stop here, but I ran on to the end of the marathon.").ends_visit
    assert visitor.says("Can we stop now, please?").ends_visit


@pytest.mark.parametrize("name", NAMES)
def test_every_example_takes_its_own_branch(name):
    understanding = scenario(name)._understanding
    for state in load_script(CONFIGS / "scenarios" / f"{name}.yaml").states.values():
        branches = [branch.when for branch in state.branches]
        for index, examples in enumerate(branches):
            assert [understanding.choose(text, branches) for text in examples] == [index] * len(examples), examples


@pytest.mark.parametrize("first", ["timing", "listening", "personality", "feelings"])
def test_the_guide_covers_each_topic_once_from_any_start(first):
    answers = iter(["Ada", "No", first])
    said = visit("lab-guide", lambda: next(answers, ANSWERS[4]), 0)
    assert first in said[3]
    for opening in ("about timing", "at listening", "about personality", "about feelings"):
        assert sum(opening in text for text in said) == 1
