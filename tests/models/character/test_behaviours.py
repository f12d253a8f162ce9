import pytest

from aizuchi.models.character.behaviours import measure, measure_segments
from aizuchi.models.character.stretches import Lexicon, find_stretches
from aizuchi.models.transcripts import Speech

LEXICON = Lexicon(frozenset({"yeah", "mm-hm"}), frozenset({"um"}), frozenset({"well"}))


def talk(**speakers):
    return {name: list(find_stretches(Speech.of(*zip(*said, strict=True)), LEXICON)) for name, said in speakers.items()}


def test_table_1_on_a_conversation_worked_out_by_hand():
    a = [(0, 2, "one two three four"), (3, 5, "five six"), (11, 13, "seven eight")]
    b = [(2.2, 2.7, "Mm-hm."), (6.25, 6.75, "um"), (7, 9, "one two three"), (9.5, 10.5, "four five")]
    tallies = measure(talk(a=a, b=b))
    assert tallies["b"].amounts() == pytest.approx(
        {
            "utterance_amount": 4 / 10,
            "backchannel": 1 / 3,
            "filler": 1 / 2,
            "switching_pause": 0.5,
            "speech_rate": 0,
        }
    )
    assert (tallies["b"].pause_ms, tallies["a"].pause_ms) == (1250, 500)
    assert tallies["a"].words_per_s == 8 / 7


@pytest.mark.parametrize(
    ("text", "clauses", "fillers"),
    [("Um, I see. Well, fine.", 2, 2), ("It went well. Fine", 2, 0), ("So um, um, it is 3.5 <UNIN/>", 2, 1)],
)
def test_a_filler_counts_once_at_the_start_of_a_clause(text, clauses, fillers):
    (stretch,) = talk(a=[(0, 3, text)])["a"]
    assert (stretch.clauses, stretch.fillers) == (clauses, fillers)


def test_an_answer_to_a_question_takes_the_floor():
    tally = measure(talk(a=[(0, 1, "Ready?")], b=[(1.5, 2, "Yeah.")]))["b"]
    assert (tally.backchannels, tally.pause_ms) == (0, 500)


def test_two_murmurs_in_one_pause_count_once():
    assert measure(talk(a=[(0, 1, "so")], b=[(1, 1.3, "yeah"), (2, 2.3, "yeah")]))["b"].amounts()["backchannel"] == 1


def test_overlap_is_a_negative_pause_but_neither_an_aside_nor_a_lapse_is_a_switch():
    b = [(1, 2, "an aside"), (4.75, 6, "my turn"), (40, 41, "still there")]
    tally = measure(talk(a=[(0, 5, "a long turn"), (7, 8, "goodbye")], b=b))["b"]
    assert (tally.switches, tally.pause_ms) == (1, -250)


def test_a_behaviour_without_a_chance_is_unknown_rather_than_zero():
    amounts = measure(talk(a=[(0, 1, "all alone")]))["a"].amounts()
    assert [name for name, amount in amounts.items() if amount is not None] == ["filler", "speech_rate"]


def test_segments_are_whole_and_hold_three_exchanges():
    a = [(start, start + 5, "some words") for start in range(0, 300, 10)]
    b = [(start + 6, start + 9, "more words") for start in range(0, 300, 10) if not 140 <= start < 240]
    rows = measure_segments(talk(a=a, b=b))
    assert [row[0] for row in rows[:2]] == [5 / 8, 3 / 8]
    assert len(rows) == 3, "in the second segment only `a` takes the floor three times, and the third is not whole"
