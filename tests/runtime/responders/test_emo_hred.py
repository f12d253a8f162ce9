import re
import subprocess
import sys

import pytest

from aizuchi.runtime.language import language_folder
from aizuchi.runtime.responders.emo_hred import EmoHredResponder, EmoHredSettings
from aizuchi.runtime.responders.interface import Request, Turn

GOOD = [
    "I got the job I wanted!",
    "My daughter graduated today and I'm so proud.",
    "We're going on holiday, I can't wait!",
]
BAD = ["My cat died yesterday.", "Someone stole my bike and I'm so upset.", "I failed my exam and I feel awful."]
CHEER, CONDOLENCE = (
    re.compile("congrat|awesome|great|wonderful|exciting|fun"),
    re.compile("sorry|oh no|terrible|awful|sad"),
)


@pytest.fixture(scope="module")
def responder():
    return EmoHredResponder(EmoHredSettings(), language_folder("en"))


def replies(responder, prompts, **options):
    return [responder.respond(Request(heard, seed=seed, **options)).text for heard in prompts for seed in range(3)]


@pytest.mark.parametrize(("prompts", "fitting", "jarring"), [(GOOD, CHEER, CONDOLENCE), (BAD, CONDOLENCE, CHEER)])
def test_replies_share_the_feeling(responder, prompts, fitting, jarring):
    texts = [text.lower() for text in replies(responder, prompts)]
    assert sum(bool(fitting.search(text)) for text in texts) >= len(texts) / 2
    assert not any(map(jarring.search, texts))


def test_it_is_not_glad_at_quietly_bad_news(responder):
    prompts = ["It was my birthday and no one really cared.", "The sewer line backed up into our house."] * 4
    texts = [
        responder.respond(Request(heard, seed=seed, utterance_amount=1)).text for seed, heard in enumerate(prompts)
    ]
    assert not re.search("glad you (felt|found|had)|enjoy(ed)? it", " ".join(texts))


def test_the_emotion_encoder_follows_the_news(responder):
    assert max(responder.emotion(Request(heard))[0] for heard in BAD) < -0.2
    assert min(responder.emotion(Request(heard))[0] for heard in GOOD) > 0.2
    assert responder.respond(Request(GOOD[0])).emotion == responder.emotion(Request(GOOD[0]))


def test_utterance_amount_sets_the_length(responder):
    short, long = (len(" ".join(replies(responder, GOOD + BAD, utterance_amount=amount)).split()) for amount in (0, 1))
    assert long >= 2 * short


@pytest.mark.parametrize("heard", ["Can I get a latte?", "Turn off the lights.", "Okay.", "What time is it?", "..."])
def test_set_replies_follow_the_amount_too(responder, heard):
    lengths = [len(replies(responder, [heard], utterance_amount=amount)[0].split()) for amount in (0, 0.5, 1)]
    assert lengths[0] <= 5 < lengths[1] <= 14 < lengths[2]


def test_a_slow_talker_says_fewer_words_in_its_time(responder):
    slow, quick = (len(" ".join(replies(responder, GOOD + BAD, pace=pace)).split()) for pace in (0.65, 1.2))
    assert quick > 1.3 * slow


def test_a_reply_ends_at_its_question(responder):
    texts = replies(responder, GOOD + BAD, utterance_amount=1)
    assert any(text.endswith("?") for text in texts)
    assert not any("?" in text[:-1] for text in texts)


def test_the_seed_alone_decides(responder):
    first = replies(responder, GOOD)
    assert first == replies(responder, GOOD)
    assert len(set(first)) > len(GOOD)


@pytest.mark.parametrize("amount", [0, 0.5])
def test_nothing_generated_is_said_twice_to_one_visitor(responder, amount):
    history, generated = (), []
    for _ in range(15):
        reply = responder.respond(Request(BAD[0], history, utterance_amount=amount))
        history += (Turn("person", BAD[0]), Turn("robot", reply.text))
        generated += [reply.text] * (reply.source == "emo_hred")
    assert len(set(generated)) == len(generated) > 10


@pytest.mark.parametrize(
    "heard", ["", "...", "zxqv plmk", "\u3053\u3093\u306b\u3061\u306f", "yes", "and then " * 50_000], ids=len
)
def test_any_turn_gets_a_whole_sentence(responder, heard):
    assert re.fullmatch(r"[A-Z][\w' ,.!?]*[.!?]", responder.respond(Request(heard)).text)


@pytest.mark.parametrize(
    ("heard", "admits"),
    [
        ("Can I get a small latte with oat milk?", True),
        ("What time does the museum close?", True),
        ("Turn off the lights.", True),
        ("What's your favourite film?", True),
        ("I had a lovely coffee with my aunt.", False),
        ("What a day I have had!", False),
        ("No, that's not what I meant.", True),
    ],
)
def test_it_admits_what_it_cannot_do_or_know(responder, heard, admits):
    assert (responder.respond(Request(heard)).source == "stock") == admits


@pytest.mark.parametrize("cue", ["opening", "timeout"])
def test_it_speaks_only_when_spoken_to(responder, cue):
    assert responder.respond(Request("", cue=cue)).text == ""


def test_a_session_needs_no_torch():
    code = "import sys, aizuchi.runtime.responders.emo_hred; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
