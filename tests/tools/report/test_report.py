import csv
import io

import numpy as np
import pytest
import soundfile
from praatio import textgrid
from sample_visit import RATE, write_visit

from aizuchi.models.errors import UserError
from aizuchi.tools.cli.report import report
from aizuchi.tools.report.sound import pack_sound


def exported(folder):
    report(folder, csv=folder / "a.csv", textgrid=folder / "a.TextGrid")
    with (folder / "a.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file)), textgrid.openTextgrid(str(folder / "a.TextGrid"), False)


def test_exports_keep_times_and_words_and_run_nothing(tmp_path):
    rows, grid = exported(write_visit(tmp_path, said='=cmd("é")'))
    turn = next(row for row in rows if row["type"] == "turn")
    assert (turn["start"], turn["end"], turn["speaker"], turn["text"]) == ("1.0", "4.0", "person", '\'=cmd("é")')
    assert next(row["arousal"] for row in rows if row["type"] == "emotion") == "-0.2"
    assert tuple(grid.getTier("person").entries[1]) == (11, 14, '=cmd("é")')
    assert [entry.label for entry in grid.getTier("robot").entries[:4]] == ["Mm-hm.", "Um,", "I see.", "Go on."]
    assert tuple(grid.getTier("pause_ms").entries[0]) == (4.9, "900")


def test_a_resumed_turn_stands_once_and_typed_and_overlapping_ones_fit_the_grid(tmp_path):
    turn = {"t": 9, "type": "turn"}
    extra = [
        turn | {"number": 1, "text": "whole", "start": 1, "end": 9},
        turn | {"number": 2, "text": "typed", "start": 8, "end": 8},
    ]
    _, grid = exported(write_visit(tmp_path, 1, extra=extra))
    assert [tuple(entry) for entry in grid.getTier("person").entries] == [(1, 8, "whole"), (8, 8.01, "typed")]


def test_packed_sound_keeps_its_length_and_stays_close_at_every_level(tmp_path):
    noise = np.random.default_rng(0).uniform(-1, 1, (16 * RATE + 7, 2)) * [1, 0.01]
    soundfile.write(tmp_path / "a.wav", noise, RATE)
    sound = pack_sound(tmp_path / "a.wav")
    unpacked, _ = soundfile.read(io.BytesIO(sound.flac))
    assert (10 * np.log10(noise.var(axis=0) / (unpacked - noise).var(axis=0)) > 28).all()
    assert len(sound.flac) < (tmp_path / "a.wav").stat().st_size / 2


def test_a_recording_cut_by_a_crash_still_opens(tmp_path):
    write_visit(tmp_path)
    for name, lost in (("events.jsonl", 20), ("audio.wav", 300_001)):
        (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:-lost])
    rows, _ = exported(tmp_path)
    assert sum(row["type"] == "turn" for row in rows) == 2


def test_each_visitor_gets_a_report_even_if_another_is_damaged(tmp_path):
    write_visit(tmp_path / "a", 1, extra=[{"t": 1, "type": "turn", "number": 2}])
    write_visit(tmp_path / "b", 1)
    with pytest.raises(UserError, match=r"Event 13 of .* 'start'"):
        report(tmp_path)
    assert [path.parent.name for path in tmp_path.glob("*/report.html")] == ["b"]


def test_only_an_earlier_report_is_overwritten(tmp_path):
    write_visit(tmp_path, 1)
    report(tmp_path)
    report(tmp_path)
    for option in ("out", "csv", "textgrid"):
        with pytest.raises(UserError, match="exists"):
            report(tmp_path, **{option: tmp_path / "audio.wav"})
    assert soundfile.info(tmp_path / "audio.wav").duration == 10


def test_a_folder_without_recordings_is_named(tmp_path):
    with pytest.raises(UserError, match="holds no recording"):
        report(tmp_path / "nothing")
