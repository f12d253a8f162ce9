import codecs
from textwrap import dedent

import pytest
from visitors import ENGLISH, Counting, Visitor

from aizuchi.models.errors import UserError
from aizuchi.runtime.responders.guards import Guarded, GuardSettings
from aizuchi.runtime.responders.interface import Request
from aizuchi.runtime.responders.script import ScriptResponder
from aizuchi.runtime.responders.script_words import Understanding

CAFE = """\
character: polite
script:
  timeout_s: 10
  values: {closing: 10:30}
  anytime:
    - {when: what time do you close, say: "At {closing}."}
  states:
    hello:
      say: {short: "Hi. {filler} Your name?", long: "Good day to you. {filler} What is your name?"}
      gesture: bow
      remember_name: name
      next: offer
    offer:
      say: Welcome, {name}. Something to drink?
      branches:
        - {when: yes, next: drink}
        - {when: [no, I have to go], next: bye}
        - {when: [I am hungry], say: We have cake., gesture: smile, set: {food: cake}, next: chat}
      retries: 1
      next: chat
    drink:
      say: Which one?
      remember: drink
      timeout_s: 3
      on_timeout: bye
      next: serve
    serve: {say: "Here you are.[ Enjoy your {drink}.]", wait: no, next: chat}
    chat: {say: "How was your day?", free_talk: 2, next: bye}
    bye: {say: "Bye, {name}.[ Enjoy the {food}.]", end: yes}
"""


@pytest.fixture
def load(tmp_path):
    def load(text):
        path = tmp_path / "flow.yaml"
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
        return ScriptResponder(path, Counting(), ENGLISH)

    return load


def at_offer(responder):
    visitor = Visitor(responder)
    visitor.arrives()
    visitor.says("Hi, I'm Ada.")
    return visitor


@pytest.mark.parametrize(("amount", "text"), [(0.2, "Hi. Your name?"), (0.8, "Good day to you. What is your name?")])
def test_utterance_amount_chooses_the_wording_and_marks_place_the_fillers(load, amount, text):
    reply = Visitor(load(CAFE), {"utterance_amount": amount}).arrives()
    assert (reply.text, reply.gesture, reply.timeout_s) == (text, "bow", None)
    assert reply.filler_positions == (text.index(".") + 2,)


def test_a_visit_remembers_answers_talks_freely_and_comes_back(load):
    visitor = at_offer(load(CAFE))
    assert visitor.history[-1].text == "Welcome, Ada. Something to drink?"
    assert visitor.says("Sure, why not").text == "Which one?"
    assert visitor.says("Um, I think green tea.").text == "Here you are. Enjoy your green tea. How was your day?"
    assert visitor.says("Long.").text == "Free 1. And then?"
    last = visitor.says("Then I came here.")
    assert (last.text, last.ends_visit) == ("Free 2. Bye, Ada.", True)


def test_a_branch_is_taken_by_meaning(load):
    visitor = at_offer(load(CAFE))
    reply = visitor.says("I'm starving.")
    assert (reply.text, reply.gesture) == ("We have cake. How was your day?", "smile")
    visitor.says("Fine.")
    assert visitor.says("Really.").text.endswith("Enjoy the cake.")


def test_a_dropped_draft_changes_nothing(load):
    visitor = at_offer(script := load(CAFE))
    assert script.respond(Request("No", state=visitor.state)).ends_visit
    assert visitor.says("Yes").text == "Which one?"


def test_an_unclear_answer_is_asked_for_again_and_then_passed_over(load):
    visitor = at_offer(load(CAFE))
    assert visitor.says("Purple elephants").text == "Sorry, I didn't quite catch that. Something to drink?"
    assert visitor.says("Purple elephants").text == "How was your day?"


def test_an_aside_is_answered_and_the_question_asked_again(load):
    assert at_offer(load(CAFE)).says("What time do you close?").text == "At 10:30. Something to drink?"


def test_silence_brings_one_nudge_or_follows_on_timeout(load):
    visitor = at_offer(load(CAFE))
    nudge = visitor.waits()
    assert (nudge.text, nudge.timeout_s) == ("Take your time. Something to drink?", None)
    assert visitor.says("Yes").timeout_s == 3
    assert visitor.waits().text == "Bye, Ada."


@pytest.mark.parametrize("heard", ["I'm fine, thanks.", "Call me Idiot", "I'd rather not say"])
def test_a_missing_or_rude_name_is_left_out_with_its_comma(load, heard):
    visitor = Visitor(load(CAFE))
    visitor.arrives()
    assert visitor.says(heard).text == "Welcome. Something to drink?"


def test_a_remembered_answer_stays_text(load):
    visitor = at_offer(load(CAFE))
    visitor.says("Yes")
    assert "Enjoy your hot {name} [x] tea." in visitor.says("hot {name} [x] tea").text


def test_the_script_keeps_its_place_through_stock_replies(load):
    visitor = at_offer(Guarded(load(CAFE), GuardSettings(), ENGLISH))
    robot = visitor.says("Are you a robot?")
    assert "I'm a robot" in robot.text and robot.text.endswith("Something to drink?") and robot.timeout_s == 10
    assert visitor.says("Say that again, please.").text == robot.text
    danger = visitor.says("Yes. I want to kill myself.")
    assert danger.alert and "drink" not in danger.text and danger.timeout_s is None
    assert visitor.says("Yes").text == "Which one?"


def test_the_guards_leave_an_expected_answer_to_the_script(load):
    guarded = Guarded(load(CAFE), GuardSettings(), ENGLISH)
    assert at_offer(guarded).says("I have to go now.").text == "Bye, Ada."
    assert at_offer(guarded).says("Okay, goodbye!").ends_visit
    assert Visitor(guarded).says("Hello!").text == "Good day to you. What is your name?"


def test_lines_are_listed_ready_to_speak(load):
    lines = load(CAFE).lines
    assert {"Hi. Your name?", "Welcome. Something to drink?", "Here you are.", "At 10:30."} <= set(lines)
    assert len(set(lines)) == len(lines)


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + CAFE.replace("\n", "\r\n").encode(),
        CAFE.encode("utf-16"),
        "# My cafe\n---\n" + CAFE.replace("    offer:", "\n\n    Offer:"),
        CAFE.replace("script:", "Script:").replace("say:", "SAY:").replace("bow", "Bow").replace("{name}", "{Name}"),
        CAFE.replace("when: yes", "when: Yes").replace("end: yes", "End: TRUE").replace("free_talk", "free-talk"),
    ],
    ids=["bom-crlf", "utf-16", "title", "case", "hyphen"],
)
def test_a_file_as_people_save_it_gives_the_same_visit(load, saved):
    visits = [at_offer(load(text)) for text in (CAFE, saved)]
    for visitor in visits:
        for heard in ("yes", "tea", "good", "very good"):
            visitor.says(heard)
    assert visits[0].history == visits[1].history


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("next: offer", "next: ofer", r"line 12: unknown state 'ofer'; did you mean 'offer'"),
        ("next: drink}", "next: drunk}", r"line 16: unknown state 'drunk'"),
        ("retries: 1", "retrys: 1", r"line 19: .*unknown key 'retrys'; did you mean 'retries'"),
        ("      next: serve\n", "", r"line 21: .*dead end"),
        ("free_talk: 2, next: bye", "free_talk: 2, next: chat", r"line 28: 'chat' is a dead end"),
        ("gesture: bow", "gesture: wave", r"line 10: .*'nod', 'bow'"),
        ("Welcome, {name}", "Welcome, {nmae}", r"line 14: nothing remembers '\{nmae\}'; did you mean 'name'"),
        ("Which one?", "Which {filler one?", r"line 22: '\{' has no partner"),
        ("wait: no, next: chat", "wait: no, if_visited: serve, next: chat", r"line 27: .*leads back to itself"),
        ("end: yes", "end: yes, next: hello", r"line 29: .*'next' has no effect"),
        ("    drink:", "    OFFER:", r"'OFFER' is given twice"),
        ("timeout_s: 3", "timeout_s: soon", r"line 24: .*number"),
        ("script:", "scripts:", r"has no 'script' key"),
    ],
)
def test_a_fault_is_reported_with_its_line(load, right, wrong, message):
    with pytest.raises(UserError, match=message):
        load(CAFE.replace(right, wrong))


@pytest.mark.parametrize(
    ("heard", "expected"),
    [
        *[(text, 0) for text in ("Yes.", "um well yeah", "No problem!", "Why not?", "Sure, no problem", "I have")],
        *[(text, 1) for text in ("Nope", "Of course not.", "I have never done it", "I'm not ready", "I do not")],
        *[(text, 2) for text in ("I have no idea", "I'm not sure", "I don't know")],
        *[(text, 3) for text in ("Robots, please", "Yes, robots", "a robot")],
        *[
            (text, None)
            for text in ("Not robots", "Maybe my thesis", "We went to the sea and there was no wind", "?", "Notes")
        ],
    ],
)
def test_answers_are_told_apart(heard, expected):
    branches = [["yes"], ["no"], ["unsure"], ["robots"]]
    assert Understanding(ENGLISH, ["robots"]).choose(heard, branches) == expected


@pytest.mark.parametrize(
    ("heard", "name"),
    [
        ("Ada.", "Ada"),
        ("hi my name is ada lovelace and i study maths", "Ada Lovelace"),
        ("Good morning. You can call me Siobhán.", "Siobhán"),
        ("It's O'Neill, nice to meet you", "O'Neill"),
        ("Yes, of course. I'm Jean-Luc.", "Jean Luc"),
        ("Tom, and you?", "Tom"),
        ("I'm a student.", None),
        ("I'm studying physics.", None),
        ("Why do you ask?", None),
        ("Yes.", None),
        ("Well, cats are lovely", None),
    ],
)
def test_names_are_picked_out(heard, name):
    assert Understanding(ENGLISH, []).name(heard) == name
