import shutil

import numpy as np
import pytest

from aizuchi.models.character.model import SHIPPED, CharacterModel
from aizuchi.models.character.model_labels import model_labelled_ratings
from aizuchi.models.character.ratings import Ratings, write_ratings
from aizuchi.models.errors import UserError
from aizuchi.runtime.language import language_folder
from aizuchi.tools.analyze.corpus import read_tasks

pytest.importorskip("torch")

from aizuchi.models.character.evaluation import Evaluation


def test_a_lab_trains_on_its_own_files_and_gets_every_table_and_figure(aizuchi, interview, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = model_labelled_ratings()
    write_ratings(tmp_path / "lab.csv", Ratings(made.behaviours, 1 - made.traits, "our pilot"))
    shutil.copy(interview, "second.csv")
    train = ("train", "character", "--ratings", "lab.csv", "--corpus", interview, "second.csv", "--out", "ours")
    assert "8 segments" in aizuchi(*train, "--steps", 100)
    low, high = CharacterModel.load(tmp_path / "ours").decode([[0.5, 0.3, 0.5], [0.5, 0.9, 0.5]], np.zeros((2, 8)))
    assert low[2] > high[2], "these ratings tie fillers to stability"
    with pytest.raises(UserError, match="nothing is overwritten"):
        aizuchi(*train)

    printed = aizuchi("evaluate", "character", "--weights", "ours", "--parts", 2, "--steps", 2)
    assert all(words in printed for words in ("Table 3", "Table 4", "Table 5", "Wasserstein", "our pilot"))
    assert "model-labelled" not in printed
    figures = sorted(path.stem for path in (tmp_path / "character-figures-1").iterdir())
    assert figures == ["figure-2", "figure-5", "figure-6", "figure-7"]


def test_fine_tuning_starts_from_the_weights_given(aizuchi, interview, tmp_path):
    aizuchi("train", "character", "--corpus", interview, "--start", "shipped", "--steps", 1, "--out", tmp_path / "out")
    before, after = (CharacterModel.load(folder).weights["decoder.0.weight"] for folder in (None, tmp_path / "out"))
    assert 0 < np.abs(before - after).max() < 0.02


def test_scores_on_model_labels_say_what_they_do_not_show(aizuchi, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "does not show that people hear" in aizuchi("evaluate", "character")


def test_a_decoder_that_answers_with_the_mean_scores_as_the_reference():
    evaluation = Evaluation.of(SHIPPED, None, 0)
    mean, weights = evaluation.train.behaviours.mean(axis=0), evaluation.models["four"].weights
    weights["decoder.3.weight"][:], weights["decoder.3.bias"][:] = 0, np.log(mean / (1 - mean))
    filler = evaluation.decoder_errors()["filler"]
    assert filler["four"] == pytest.approx(filler["mean"], abs=1e-6)
    assert filler["five"] < filler["mean"] - 0.02


def test_lists_beside_the_corpus_hold_conversations_out(interview):
    shutil.copy(interview, interview.with_name("second.csv"))
    interview.with_name("train.txt").write_text("second\n")
    interview.with_name("test.txt").write_text("absent\n")
    (task,) = read_tasks([interview.parent], language_folder("en"))
    assert len(task.segments("train")) == 4
    with pytest.raises(UserError, match=r"No conversation in .*test\.txt"):
        task.segments("test")


@pytest.mark.slow
def test_the_corpus_brings_the_decoder_closer_to_held_out_switchboard(shared_data):
    (task,) = read_tasks([shared_data / "timing" / "switchboard" / "words.csv.gz"], language_folder("en"))
    average = Evaluation.of(SHIPPED, None, 0).distances(task.segments("test"))["average"]
    assert max(average["four"], average["five"]) < average["baseline"]
