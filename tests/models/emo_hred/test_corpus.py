import json

import numpy as np
import pytest

from aizuchi.models.emo_hred.corpus import Dialogue, Utterance, read_dialogues
from aizuchi.models.emo_hred.examples import general_examples
from aizuchi.models.emo_hred.fit import load_fit
from aizuchi.models.emo_hred.labels import label
from aizuchi.models.emo_hred.positive import positive_replies
from aizuchi.models.emo_hred.storage import load_weights
from aizuchi.models.emo_hred.vocabulary import build_vocabulary
from aizuchi.models.errors import UserError
from aizuchi.runtime.language import language_folder
from aizuchi.runtime.responders.wording import load_wording

TURNS = [
    {"speaker": "a", "text": "Well,", "valence": 0.5, "arousal": 0},
    {"speaker": "a", "text": "I won", "valence": [0.75, 1], "arousal": [0, 0.5]},
    {"speaker": "b", "text": "Bravo"},
]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("d.jsonl", "\ufeff" + json.dumps({"turns": TURNS}) + "\r\n\r\n"),
        ("d.csv", 'dialogue,speaker,text,valence,arousal\n1,a,"Well,",0.5,0\n1,a,I won,0.75 1,0 0.5\n1,b,Bravo,,\n'),
        (
            "d.CSV",
            "Chats\nText;Conversation;Speaker;Valence;Arousal\nWell,;1;a;0,5;0\n\nI won;;A;0,75 1;0 0,5\nBravo;;b\n",
        ),
    ],
)
def test_formats_agree_and_real_traces_are_kept(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    (dialogue,) = read_dialogues(tmp_path / name)
    label([dialogue], None)
    assert [turn.text for turn in dialogue.turns] == ["Well, I won", "Bravo"]
    assert dialogue.turns[0].trace.tolist() == [[0.5, 0.75, 1], [0, 0, 0.5]]
    assert dialogue.turns[1].valence > 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{not json", "line 2: expected one dialogue"),
        ('{"turns": "hello"}', "line 2: expected one dialogue"),
        ('{"turns": [{"text": 5}]}', "line 2: expected one dialogue"),
        ('{"turns": [{"text": "a", "valence": 0.5}]}', "line 2: give valence and arousal together"),
        ('{"turns": [{"text": "a", "valence": 5, "arousal": 1}]}', "from -1 to 1"),
        ("", "no dialogue of two turns"),
    ],
)
def test_faults_are_named(tmp_path, line, message):
    (tmp_path / "d.jsonl").write_text('{"turns": ["alone"]}\n' + line)
    with pytest.raises(UserError, match=message):
        read_dialogues(tmp_path / "d.jsonl")


def test_text_comes_back_cased_and_punctuated():
    vocabulary = build_vocabulary([("So I saw Paris, and thats that. Did you?", 1)], 50, {"thats": "that's"})
    assert (
        vocabulary.decode(vocabulary.encode("thats paris ,, i saw!!! did you ?! so"))
        == "That's Paris, I saw! Did you? So."
    )


def test_every_fit_turn_is_taught_once_after_its_own_context():
    texts = [f"{number}{' unfit' * (number in (3, 9, 10))}" for number in range(20)]
    vocabulary = build_vocabulary([(text, 1) for text in texts], 50, {})
    examples = general_examples([Dialogue([*map(Utterance, texts)])], vocabulary, lambda text: "unfit" in text)
    pairs = [
        tuple(int(vocabulary.words[line.words[0]]) for line in example[index - 1 : index + 1])
        for example in examples
        for index in range(1, len(example))
        if example[index].voice is not None
    ]
    assert pairs == [(number - 1, number) for number in range(1, 20) if number not in (3, 9, 10)]


def test_the_positive_set_prefers_a_rise_and_never_cheers_at_bad_news():
    def exchange(reply, valence_after):
        turns = [("I failed.", -0.6), (reply, 0), ("Yes.", valence_after)]
        return Dialogue([Utterance(text, np.array([[value], [0]]), np.ones(1)) for text, value in turns])

    dialogues = [
        exchange("Why?", -0.9),
        exchange("That's awesome!", 0.9),
        exchange("My sister failed. You can try again.", 0.5),
        exchange("What happened?", 0.1),
    ]
    chosen = positive_replies(dialogues, load_weights().vocabulary, load_wording(language_folder("en")), load_fit())
    assert sorted(reply for _, reply in chosen) == ["What happened?"] + ["You can try again."] * 3
