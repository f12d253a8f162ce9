import pytest

from aizuchi.models.errors import UserError
from aizuchi.runtime.language import language_folder
from aizuchi.runtime.responders.wording import load_wording

WORDING = load_wording(language_folder("en"))


@pytest.mark.parametrize(
    "text", ["My dog does that.", "I\u2019ve been there.", "When I was young, yes.", "I ate one today."]
)
def test_a_human_life_is_noticed(text):
    assert WORDING.claims_human_life(text)


@pytest.mark.parametrize("text", ["I can help with that.", "My name is Aizuchi.", "How is your dog?", "I'm a robot."])
def test_a_robot_may_speak_of_itself(text):
    assert not WORDING.claims_human_life(text)


@pytest.mark.parametrize(
    "text", ["I'm so sorry.", "Oh my, what happened?", "I hope your class goes well.", "Was it an hour?"]
)
def test_a_listeners_sentences_are_sayable(text):
    assert WORDING.sayable(text)


@pytest.mark.parametrize(
    "text", ["I love camping.", "You are so lazy.", "That is a.", "Did you go.", "It is is good.", "Idiots."]
)
def test_other_sentences_are_not(text):
    assert not WORDING.sayable(text)


def test_a_bad_pattern_names_its_line(tmp_path):
    text = (language_folder("en") / "wording.yaml").read_text()
    (tmp_path / "wording.yaml").write_text(text.replace("insults:\n", "insults:\n  - (unclosed\n"))
    with pytest.raises(UserError, match=r"line \d+: insults: expected a list of regular expressions"):
        load_wording(tmp_path)
