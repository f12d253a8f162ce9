from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from piper.phonemize_espeak import EspeakPhonemizer

import aizuchi.configs
from aizuchi.models.errors import UserError
from aizuchi.runtime.speaking.speakable import Speakable

ENGLISH = Path(aizuchi.configs.__file__).parent / "languages" / "en"
speakable = Speakable(ENGLISH, {"Aizuchi": "[[aɪzˈuːtʃi]]", "Siobhan": "shiv awn", "C++": "see plus plus"})


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("It opened in 1984.", "It opened in 19 84."),
        ("in 1905 or the 1990s or the '80s", "in 19 oh 5 or the 19 nineties or the eighties"),
        ("at 10:00", "at 10 o'clock"),
        ("at 09:05 pm", "at 9 oh 5 pm"),
        ("open 9am-5pm", "open 9am to 5pm"),
        ("$1, $5.50, £0.99 or €2 million", "1 dollar, 5 dollars 50, 99 pence or 2 million euros"),
        ("2027-01-04", "January 4th 20 27"),
        ("25/12/2026", "December 25th 20 26"),
        ("4/1/2027", "4, 1, 20 27"),
        ("on 4 May", "on the 4th of May"),
        ("call 911.", "call 9 1 1."),
        ("the crisis line on 116 123,", "the crisis line on 1 1 6, 1 2 3,"),
        ("the crisis line on 0800 111 0 111", "the crisis line on 0 8 0 0, 1 1 1, 0, 1 1 1"),
        ("555-123-4567", "5 5 5, 1 2 3, 4 5 6 7"),
        ("3-5 km at 20°C", "3 to 5 kilometres at 20 degrees Celsius"),
        ("See https://www.example.com/a?b=1.", "See example.com."),
        ("*So* good 😀👍🏽❤️ :)", "So good"),
        ("😀!", ""),
        ("Aww, how sweet", "aw, how sweet"),
    ],
)
def test_rewrites_what_espeak_reads_badly(written, said):
    assert speakable(written) == said


@pytest.mark.parametrize("text", ["1,234,567", "3.14", "21st", "50%", "10:30", "1984 people", "I may 2", "COVID-19"])
def test_leaves_alone_what_espeak_reads_well(text):
    assert speakable(text) == text


@pytest.mark.parametrize("sound", ["Mm-hmm", "Mhm", "Hmm", "Mmm"])
def test_a_hum_becomes_phonemes_without_the_vowels_that_espeak_gives_it(sound):
    vowels = set("ɛəe")
    assert vowels & set(EspeakPhonemizer().phonemize("en-us", sound)[0])
    said = speakable(sound + ".")
    assert said.startswith("[[") and said.endswith(".]]") and not vowels & set(said)


def test_pronunciations_match_whole_names_in_any_case():
    assert speakable("SIOBHAN likes C++, not Siobhans") == "shiv awn likes see plus plus, not Siobhans"
    assert speakable("Aizuchi\u2019s page is www.aizuchi.org").endswith("iz]] page is aizuchi.org")


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text("[] \u200d\ufe0fab1$:/.-😀", max_size=30))
def test_users_text_never_becomes_phoneme_markup(text):
    assert not set("[]") & set(speakable(f"[[{text}]]"))


def test_a_faulty_rule_is_reported_when_the_pack_loads(tmp_path):
    (tmp_path / "spoken.yaml").write_text("tables: {}\nrules: [{find: a, say: '{1}'}]\nafter_phonemes: []")
    with pytest.raises(UserError, match="names a group that its pattern lacks"):
        Speakable(tmp_path, {})
