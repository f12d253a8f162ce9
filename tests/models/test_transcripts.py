import pytest
from praatio import textgrid

from aizuchi.models.errors import UserError
from aizuchi.models.transcripts import Speech, read_conversations, read_transcript

SAID = {"Ann": [(0.5, 1.25, "Café, anyone?"), (61.0, 62.0, "Good.")], "Bo": [(2.0, 3.5, "Yes")]}
ELAN = """<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>{tiers}
<TIER TIER_ID="gloss" PARENT_REF="tier-Bo">{gloss}</TIER></ANNOTATION_DOCUMENT>"""


def said(conversation):
    return {name: list(zip(s.start, s.end, s.text, strict=True)) for name, s in conversation.speakers.items()}


def write_textgrid(path, tiers, form="long_textgrid", encoding="utf-8"):
    grid = textgrid.Textgrid()
    for name, entries in tiers.items():
        grid.addTier(textgrid.IntervalTier(name, entries, 0, 70))
    grid.save(str(path), form, includeBlankSpaces=True)
    path.write_text(path.read_text("utf-8"), encoding)
    return path


def annotation(start, end, text):
    refs = f'TIME_SLOT_REF1="t{start}" TIME_SLOT_REF2="t{end}"'
    value = f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>"
    return f"<ANNOTATION><ALIGNABLE_ANNOTATION {refs}>{value}</ALIGNABLE_ANNOTATION></ANNOTATION>"


@pytest.mark.parametrize(
    "text",
    [
        'speaker,start,end,text\nAnn,61,62,Good.\nBo,2,3.5,Yes\nAnn,0.5,1.25,"Café, anyone?"\nBo,4,5,\n',
        "Pilot\nTier;Begin Time;End Time;Annotation\nAnn;0,5;1,250;Café, anyone?\nBo;2;3,5;Yes\nANN.;61;62;Good.\n",
        "Speaker;Start (ms);End (ms);Text\nAnn;500;1250;Café, anyone?\nBo;2000;3500;Yes\nAnn;61000;62000;Good.\n",
        "speaker;start_ms;end;text\nAnn;500;1.25;Café, anyone?\nBo;2000;3.5;Yes\nAnn;61000;62;Good.\n",
        "speaker;start;end;text\nAnn;0:00.5;0:01,25;Café, anyone?\nBo;2;3.5;Yes\nAnn;00:01:01;00:01:02.000;Good.\n",
    ],
)
def test_tables(tmp_path, text):
    (tmp_path / "talk.CSV").write_text(text, "utf-8-sig")
    assert [said(found) for found in read_transcript(tmp_path / "talk.CSV")] == [SAID]


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_textgrids(tmp_path, form, encoding):
    path = write_textgrid(tmp_path / "talk.TextGrid", SAID | {"Bo - phones": [(2, 3, "j")]}, form, encoding)
    assert said(read_transcript(path)[0]) == SAID


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
def test_a_textgrid_cut_between_two_intervals_is_refused(tmp_path, form):
    path = write_textgrid(tmp_path / "talk.TextGrid", SAID, form)
    path.write_text(path.read_text("utf-8").partition('"Yes"')[0] + '"Yes"\n', "utf-8")
    with pytest.raises(UserError, match="not a whole TextGrid"):
        read_transcript(path)


def test_tiers_that_share_a_name_stay_apart(tmp_path):
    path = write_textgrid(tmp_path / "talk.TextGrid", SAID)
    path.write_text(path.read_text("utf-8").replace('"Bo"', '"Ann"'), "utf-8")
    assert said(read_transcript(path)[0]) == {"Ann 1": SAID["Ann"], "Ann 2": SAID["Bo"]}


def test_elan_gives_top_tiers_under_their_participants(tmp_path):
    times = [time for entries in SAID.values() for entry in entries for time in entry[:2]]
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{time}" TIME_VALUE="{time * 1000:.0f}"/>' for time in times)
    tiers = "".join(
        f'<TIER TIER_ID="tier-{name}" PARTICIPANT="{name}">{"".join(annotation(*entry) for entry in entries)}</TIER>'
        for name, entries in SAID.items()
    )
    (tmp_path / "talk.eaf").write_text(ELAN.format(slots=slots, tiers=tiers, gloss=annotation(2.0, 3.5, "x")), "utf-8")
    assert said(read_transcript(tmp_path / "talk.eaf")[0]) == SAID


def test_files_of_one_speaker_join_by_their_names(tmp_path):
    paths = [write_textgrid(tmp_path / f"day_1_{name}.TextGrid", {"Speaker": SAID[name]}) for name in SAID]
    paths.append(write_textgrid(tmp_path / "day_2_Bo.TextGrid", {"Speaker": SAID["Bo"]}))
    first, second = read_conversations(paths)
    assert (first.name, said(first)) == ("day_1", SAID)
    assert said(second) == {"Speaker": SAID["Bo"]}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "speaker,start,end,text\nA,2,1,hi\n", "line 2: speech from 2 to 1"),
        ("a.csv", "speaker,start,end,text\nA,90000,91000,hi\n", "start_ms"),
        ("a.csv", "speaker,start,end,text\n,1,2,hi\n", "speaker is empty"),
        ("a.csv", "speaker,start,end,text\n", "no timed speech"),
        ("a.TextGrid", "notes", "not a whole TextGrid"),
        ("a.eaf", "<ANNOTATION_DOCUMENT>", "not a whole ELAN file"),
        ("a.docx", "", "Cannot tell"),
    ],
)
def test_faults_are_named(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(UserError, match=cause):
        read_transcript(tmp_path / name)


def test_joining_bridges_short_silences_and_overlaps():
    joined = Speech.of([0, 0.5, 2.1, 3.2], [2, 1, 3, 4], list("abcd")).joined(0.2)
    assert (list(joined.start), list(joined.end), joined.text) == ([0, 3.2], [3, 4], ["a b c", "d"])


def test_every_primock_textgrid_loads_and_finds_its_partner(shared_data):
    paths = sorted((shared_data / "timing" / "primock57").glob("*.TextGrid"))
    conversations = read_conversations(paths)
    assert 2 * len(conversations) == len(paths) > 0
    assert {tuple(found.speakers) for found in conversations} == {("doctor", "patient")}
