"""Our own recordings, whose events say exactly what was a backchannel, a filler or a place for one."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from aizuchi.models.character.behaviours import Talk
from aizuchi.models.character.stretches import PAUSE_S, Stretch, count_words
from aizuchi.models.errors import UserError
from aizuchi.models.transcripts import Speech
from aizuchi.runtime.recording import Event


def recorded_talk(events: list[Event], name: str) -> Talk:
    try:
        return {"person": list(_person(events)), "robot": list(map(_robot, _of(events, "clause", "backchannel")))}
    except (KeyError, TypeError, ValueError) as error:
        raise UserError(f"{name} has an event without its times or its text. Give the recording unedited.") from error


def _robot(piece: Event) -> Stretch:
    filler = bool(piece.get("filler"))
    return Stretch(
        float(piece["start"]),
        float(piece["end"]),
        murmur=piece["type"] == "backchannel",
        words=count_words(piece["text"]),
        clauses=int(bool(piece.get("filler_position")) and not filler),
        fillers=int(filler),
    )


def _person(events: list[Event]) -> Iterator[Stretch]:
    """Speech outside every turn was a murmur. The recogniser leaves most fillers out, so none are counted."""
    spans = list(_of(events, "speech"))
    speech = Speech.of([span["start"] for span in spans], [span["end"] for span in spans], [""] * len(spans))
    speech = speech.joined(PAUSE_S)
    turns = sorted({turn["number"]: turn for turn in _of(events, "turn")}.values(), key=lambda turn: turn["start"])
    starts, unspent = [turn["start"] for turn in turns], [count_words(turn["text"]) for turn in turns]
    for start, end in zip(speech.start.tolist(), speech.end.tolist(), strict=True):
        at = bisect_right(starts, end) - 1
        if at >= 0 and start < turns[at]["end"]:
            yield Stretch(start, end, words=unspent[at])
            unspent[at] = 0
        else:
            yield Stretch(start, end, murmur=True)


def _of(events: list[Event], *kinds: str) -> Iterable[Event]:
    return (event for event in events if event["type"] in kinds)
