import numpy as np
import pytest

from aizuchi.models.character.model_labels import model_labelled_ratings
from aizuchi.models.character.ratings import COLUMNS, read_ratings, write_ratings
from aizuchi.models.errors import UserError

ADJECTIVES = ",".join(COLUMNS) + "\nr1,s1,0.5,1,0,0.25,7,1,7,7,1,1,1,1,3,5\n"
TRAITS = "utterance_amount,backchannel,filler,switching_pause,extroversion,instability,politeness\n0.5,1,0,0.25,1,0,0.5"


def read(tmp_path, text):
    (tmp_path / "ratings.csv").write_text(text, "utf-8-sig")
    return read_ratings(tmp_path / "ratings.csv")


@pytest.mark.parametrize(
    "text",
    [
        ADJECTIVES,
        TRAITS,
        "Spring study\n" + ADJECTIVES.upper().replace(",", ";").replace(".", ","),
        TRAITS.replace("instability", "Emotional instability").replace("_", " "),
    ],
)
def test_adjectives_and_traits_give_the_same_ratings(tmp_path, text):
    ratings = read(tmp_path, text)
    assert (ratings.behaviours.tolist(), ratings.traits.tolist()) == ([[0.5, 1, 0, 0.25]], [[1, 0, 0.5]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ADJECTIVES.replace("anxious", "worried"), "no column for anxious"),
        (ADJECTIVES.replace("3,5", "3,8"), "line 2: gracious is '8'.* from 1 to 7"),
        (TRAITS.replace("0.25", "700"), "switching_pause is '700'.* from 0 to 1"),
        (TRAITS.splitlines()[0], "no ratings"),
    ],
)
def test_faults_are_named(tmp_path, text, cause):
    with pytest.raises(UserError, match=cause):
        read(tmp_path, text)


def test_model_labels_are_laid_out_like_section_4_1():
    ratings = model_labelled_ratings()
    assert [len(part) for part in ratings.split(0.9, 0)] == [662, 74]
    samples = np.unique(ratings.behaviours, axis=0)
    assert ((samples != np.median(samples, axis=0)).sum(axis=1) == 1).all()
    noise = [6 * ratings.traits[(ratings.behaviours == sample).all(axis=1)].std(axis=0) for sample in samples]
    assert np.mean(noise) == pytest.approx(1, abs=0.1)


def test_model_labels_stay_so_called_when_written(tmp_path):
    write_ratings(tmp_path / "mine.csv", model_labelled_ratings())
    assert read_ratings(tmp_path / "mine.csv").source == "model-labelled"
