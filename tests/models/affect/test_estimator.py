import pytest

from aizuchi.models.affect.estimator import load_estimator
from aizuchi.models.affect.evaluation import correlations
from aizuchi.models.affect.ratings import read_ratings
from aizuchi.models.errors import UserError
from aizuchi.tools.cli import affect


@pytest.mark.parametrize(
    ("text", "pleasant", "active"),
    [
        ("We won the final, I am so excited!", True, True),
        ("I feel peaceful and content with my quiet life.", True, False),
        ("He lied to me and I am furious!", False, True),
        ("I feel so lonely since she left.", False, False),
    ],
)
def test_the_shipped_estimator_knows_the_four_quarters(text, pleasant, active):
    valence, arousal = load_estimator().estimate(text)
    assert (valence > 0, arousal > 0) == (pleasant, active)


def test_own_ratings_are_learnt_even_against_usage(tmp_path, capsys):
    rows = [
        f"{word} {number};{value};{value};{'test' if number < 3 else 'train'}"
        for number in range(40)
        for word, value in (("awful", "0,8"), ("lovely", "-0,8"))
    ]
    data = tmp_path / "ratings.csv"
    data.write_text("\n".join(["Text;Valence;Arousal;Split", *rows]))
    affect.train(data, tmp_path / "out")
    affect.evaluate(data, tmp_path / "out")
    assert float(capsys.readouterr().out.split()[-2]) > 0.8
    with pytest.raises(UserError, match="already holds"):
        affect.train(data, tmp_path / "out")


def test_a_rating_off_the_scale_names_its_line(tmp_path):
    (tmp_path / "r.csv").write_text("text,valence,arousal\nfine,0,0\ngood,4,0\n")
    with pytest.raises(UserError, match="line 3"):
        read_ratings(tmp_path / "r.csv")


@pytest.mark.slow
def test_held_out_valence_agrees_with_emobanks_raters(shared_data):
    held_out = [rating for rating in read_ratings(shared_data / "text")["emobank.csv"] if rating.held_out]
    assert correlations(load_estimator(), held_out)[0] > 0.55
