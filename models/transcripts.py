"""Who said what and when, from CSV, Praat TextGrid and ELAN files."""

import re
import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from praatio.utilities.errors import PraatioException
from praatio.utilities.textgrid_io import parseTextgridStr

from aizuchi.models.errors import UserError
from aizuchi.models.tables import Table, open_text, plain_heading, read_bytes

MAX_SECONDS = 24 * 3600
MAX_ANNOTATION_BYTES = 50_000_000
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".gz")
SUFFIXES = (*TABLE_SUFFIXES, ".textgrid", ".eaf")
_UNITS = ("", "_s", "_sec", "_seconds", "_ms", "_msec", "_ss_msec", "_hh_mm_ss_ms")
_ALIASES = {
    "conv": ["conversation", "call", "dialogue", "session", "file"],
    "speaker": ["participant", "tier", "role", "who", "channel"],
    "start": [
        word + unit for word in ("start", "start_time", "begin", "begin_time", "onset", "tmin") for unit in _UNITS
    ],
    "end": [word + unit for word in ("end", "end_time", "stop", "offset", "tmax") for unit in _UNITS],
    "text": ["word", "words", "transcript", "transcription", "utterance", "annotation", "label"],
}
_IN_MS = re.compile(r"(?<!ss)_ms(ec)?$")
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):(\d+(?:[.,]\d+)?)")
_INTERVAL_COUNT = re.compile(r'"IntervalTier"\s*\n(?:.*\n){3}[^\d\n]*(\d+)')
# Forced aligners write a tier of phones beside each tier of words.
_PHONE_TIER = re.compile(r"(^|[\W_])phone(me)?s?$", re.IGNORECASE)

Times = NDArray[np.float64]
#: Conversation, speaker, start, end, text.
Entry = tuple[str, str, float, float, str]


@dataclass(frozen=True)
class Speech:
    """One speaker's words or utterances, in order of their start, in seconds."""

    start: Times
    end: Times
    text: list[str]

    @classmethod
    def of(cls, start: Sequence[float], end: Sequence[float], text: Sequence[str]) -> "Speech":
        order = np.argsort(start, kind="stable")
        return cls(np.asarray(start, float)[order], np.asarray(end, float)[order], [text[i] for i in order.tolist()])

    def joined(self, gap: float) -> "Speech":
        """The stretches that are left when silences shorter than `gap` are bridged."""
        if not self.text:
            return self
        reached = np.maximum.accumulate(self.end)
        first = np.flatnonzero(np.r_[True, np.round(self.start[1:] - reached[:-1], 6) >= gap])
        after = np.r_[first[1:], len(self.text)]
        text = [" ".join(self.text[a:b]) for a, b in zip(first.tolist(), after.tolist(), strict=True)]
        return Speech(self.start[first], reached[after - 1], text)


@dataclass(frozen=True)
class Conversation:
    name: str
    speakers: dict[str, Speech]


def read_conversations(paths: Iterable[Path]) -> list[Conversation]:
    """Every conversation in the files. Files of one speaker each, named `NAME_SPEAKER`, join to make `NAME`."""
    conversations = []
    solos: dict[Path, list[tuple[str, Conversation]]] = defaultdict(list)
    for path in dict.fromkeys(paths):
        found = read_transcript(path)
        if len(found) == len(found[0].speakers) == 1:
            *name, speaker = re.split(r"[-_. ](?=[^-_. ]+$)", path.stem)
            solos[path.parent / (name[0] if name else "")].append((speaker, found[0]))
        else:
            conversations += found
    for place, parts in solos.items():
        speakers = {speaker: speech for speaker, part in parts for speech in part.speakers.values()}
        conversations.append(Conversation(place.resolve().name, speakers) if len(parts) > 1 else parts[0][1])
    return conversations


def read_transcript(path: Path) -> list[Conversation]:
    """A table has the columns speaker, start, end and text, and `conv` if it holds several conversations."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise UserError(f"Cannot tell what {path} is. A transcript's name ends in .csv, .tsv, .TextGrid or .eaf.")
    entries = _table(path) if suffix in TABLE_SUFFIXES else _elan(path) if suffix == ".eaf" else _textgrid(path)
    conversations = gather(entries)
    if not conversations:
        raise UserError(f"{path} holds no timed speech. Check that it is the transcript you meant.")
    return conversations


def gather(entries: Iterable[Entry]) -> list[Conversation]:
    """Speakers whose names differ only in case or punctuation are one, under the first spelling."""
    columns: dict[tuple[str, str], tuple[array[float], array[float], list[str]]] = {}
    spellings: dict[tuple[str, str], str] = {}
    plain_name = cache(plain_heading)
    for conversation, speaker, start, end, text in entries:
        if not text:
            continue
        key = conversation, plain_name(speaker)
        if key not in columns:
            columns[key], spellings[key] = (array("d"), array("d"), []), speaker
        starts, ends, texts = columns[key]
        starts.append(start)
        ends.append(end)
        texts.append(sys.intern(text))
    speakers: dict[str, dict[str, Speech]] = defaultdict(dict)
    for key, column in columns.items():
        speakers[key[0]][spellings[key]] = Speech.of(*column)
    return [Conversation(name, dict(sorted(found.items()))) for name, found in speakers.items()]


def _table(path: Path) -> Iterator[Entry]:
    table = Table(path, ["speaker", "start", "end", "text"], ["conv"], _ALIASES)
    start_unit, end_unit = (1000 if _IN_MS.search(table.headings[column]) else 1 for column in ("start", "end"))
    default = Path(path.name.removesuffix(".gz")).stem
    for speaker, start_cell, end_cell, text, conversation in table:
        try:
            start, end = float(start_cell) / start_unit, float(end_cell) / end_unit
        except ValueError:
            start, end = _seconds(table, start_cell, "start", start_unit), _seconds(table, end_cell, "end", end_unit)
        if not 0 <= start <= end <= MAX_SECONDS:
            fix = "Give seconds within 24 hours, start before end, or head the columns start_ms and end_ms."
            raise table.error(f"speech from {start_cell} to {end_cell} cannot be. {fix}")
        if not speaker:
            raise table.error("the speaker is empty. Name one in every row.")
        yield conversation or default, speaker, start, end, text


def _seconds(table: Table, cell: str, column: str, per_second: int) -> float:
    if clock := _CLOCK.fullmatch(cell):
        return 3600 * float(clock[1] or 0) + 60 * float(clock[2]) + float(clock[3].replace(",", "."))
    return table.number(cell, column) / per_second


def _textgrid(path: Path) -> Iterator[Entry]:
    source = open_text(path, MAX_ANNOTATION_BYTES).read().strip() + "\n"
    try:
        tiers = parseTextgridStr(source, includeEmptyIntervals=True)["tiers"]
        tiers = [tier for tier in tiers if tier["class"] == "IntervalTier"]
        # praatio passes over a file that stops between two intervals.
        if sum(len(tier["entries"]) for tier in tiers) < sum(map(int, _INTERVAL_COUNT.findall(source))):
            raise ValueError("cut short")
        names = Counter(tier["name"] for tier in tiers)
        for number, tier in enumerate(tiers, 1):
            if not _PHONE_TIER.search(name := tier["name"]):
                speaker = name if name and names[name] == 1 else f"{name} {number}".strip()
                for start, end, text in tier["entries"]:
                    yield _checked(path, speaker, float(start), float(end), text)
    except (PraatioException, ValueError, LookupError, AttributeError, RecursionError) as error:
        raise UserError(f"{path} is not a whole TextGrid. In Praat, choose 'Save as text file'.") from error


def _elan(path: Path) -> Iterator[Entry]:
    """Dependent tiers hold glosses and translations, so only the top ones are speech."""
    try:
        root = ElementTree.fromstring(read_bytes(path, MAX_ANNOTATION_BYTES))
        slots = {slot.get("TIME_SLOT_ID"): slot.get("TIME_VALUE") for slot in root.iter("TIME_SLOT")}
        tiers = [tier for tier in root.iter("TIER") if not tier.get("PARENT_REF")]
        participants = Counter(tier.get("PARTICIPANT") for tier in tiers)
        for tier in tiers:
            participant = tier.get("PARTICIPANT")
            speaker = participant if participant and participants[participant] == 1 else tier.attrib["TIER_ID"]
            for note in tier.iter("ALIGNABLE_ANNOTATION"):
                start, end = (int(slots[note.get(f"TIME_SLOT_REF{side}")] or "") / 1000 for side in (1, 2))
                yield _checked(path, speaker, start, end, (note.findtext("ANNOTATION_VALUE") or "").strip())
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise UserError(f"{path} is not a whole ELAN file with a time for each annotation. Save it again.") from error


def _checked(path: Path, speaker: str, start: float, end: float, text: str) -> Entry:
    if not 0 <= start <= end <= MAX_SECONDS:
        raise UserError(f"{path}: {speaker} speaks from {start:g} to {end:g} s, which cannot be. Correct the times.")
    return path.stem, speaker, start, end, text
