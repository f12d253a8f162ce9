import csv
import gzip

import pytest

from aizuchi.models.errors import UserError
from aizuchi.models.tables import Table, read_bytes, write_table

CLEAN = "name,score\nZoë,1.5\nAndré,-2\n"


def read(tmp_path, data, name="table.csv"):
    path = tmp_path / name
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    table = Table(path, ["name", "score"], aliases={"score": ["points"]})
    return [(name, table.number(score, "score")) for name, score in table]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        "sep=;\r\nName;SCORE\r\nZoë;1,5\r\nAndré;\N{MINUS SIGN}2\r\n",
        'Pilot, second day\n\nname, score,,\n\nZoë, "1,5",,\n,,,\nname, score\nAndré , -2',
        "Points|note|Name\n1.5|x|Zoë\n-2||André\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, data):
    assert read(tmp_path, data) == [("Zoë", 1.5), ("André", -2)]


def test_a_packed_table_is_unpacked_within_the_limit(tmp_path):
    assert read(tmp_path, gzip.compress(CLEAN.encode()), "table.csv.gz")[0] == ("Zoë", 1.5)
    with pytest.raises(UserError, match="the limit"):
        read_bytes(tmp_path / "table.csv.gz", limit=len(CLEAN))


@pytest.mark.parametrize("cell", ["1.234,5", "1,234.5", "1 234,5"])
def test_thousands_are_understood_beside_a_decimal_mark(tmp_path, cell):
    assert read(tmp_path, f"name;score\na;{cell}") == [("a", 1234.5)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("name,mark\na,1\n", "no column for score"),
        ("", "no column for name, score"),
        ("title\nname,score\na,1\nb,many\n", "line 4: score is 'many'"),
        ("name,score\na,nan\n", "must be a number"),
        ('name,score\na,"1,234"\n', "decimals or thousands"),
        ("name,score\na,1,5\n", "line 2: more cells than headings"),
        ("name,score,Score\na,1,2\n", "two columns"),
        ('name,score\n"a,1\nb,2\n', "never closed"),
        (b"PK\x03\x04\x00\x00\x81\x00\xff", "not text"),
    ],
)
def test_a_table_that_cannot_be_read_names_the_cause(tmp_path, data, cause):
    with pytest.raises(UserError, match=cause):
        read(tmp_path, data)


def test_written_text_is_never_a_formula_and_replaces_no_file(tmp_path):
    path = tmp_path / "out.csv"
    write_table(path, ["name", "score"], [["=1+1", -2], ["a,\nb", 0.5]])
    with pytest.raises(UserError, match="nothing is overwritten"):
        write_table(path, ["other"], [])
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [["name", "score"], ["'=1+1", "-2"], ["a,\nb", "0.5"]]
