import json
from collections import Counter
from itertools import pairwise

import aiohttp
import pytest
from sample_visit import write_visit

from aizuchi.models.character.ratings import read_ratings
from aizuchi.models.errors import UserError
from aizuchi.tools.cli import study as cli
from aizuchi.tools.study.answers import Answer, read_answers, save
from aizuchi.tools.study.creation import create_study
from aizuchi.tools.study.design import balanced_orders, read_study
from aizuchi.tools.study.scoring import score
from aizuchi.tools.study.server import study_server
from aizuchi.tools.study.significance import paired_t


def written_study(tmp_path, kind, items=1, conditions=("proposed", "baseline"), **settings):
    for place, name in enumerate(conditions):
        rows = "".join(f"Line {item},Reply {place}\n" for item in range(items))
        (tmp_path / f"{name}.csv").write_text("context,reply\n" + rows)
    return create_study(tmp_path / "study", kind, {name: tmp_path / f"{name}.csv" for name in conditions}, **settings)


def answered(study, listeners, judge):
    return [
        Answer(listener=listener, values=judge(listener, trial), **vars(trial))
        for listener in range(listeners)
        for trial in study.trials(listener)
    ]


def test_47_of_75_is_significant_and_40_is_not_as_in_yamamotos_table_7(tmp_path, capsys):
    study = written_study(tmp_path, "pairwise", questions=["Settled?", "Listened [b]?"])

    def judge(listener, trial):
        return [trial.conditions.index("proposed" if listener < wins else "baseline") for wins in (47, 40)]

    for answer in answered(study, 75, judge):
        save(tmp_path / "study", answer)
    cli.score(tmp_path / "study")
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "1 Settled? proposed 47 28 0.018 *" in lines
    assert "1 Listened [b]? proposed 40 35 0.322" in lines


def test_one_keen_listener_cannot_make_a_result_significant(tmp_path):
    study = written_study(tmp_path, "pairwise", items=20)
    overall = score(study, answered(study, 1, lambda _, trial: [trial.conditions.index("proposed")]))[-1]
    assert (overall["item"], overall["chosen"], overall["p"]) == ("(all)", 1, 0.5)


def test_paired_t_gives_students_result_for_the_sleep_data():
    t, p = paired_t([1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4])
    assert (t, p) == pytest.approx((4.0621, 0.002833), rel=1e-3)
    assert paired_t([1.0]) == paired_t([1.0, 1.0]) == (None, None)


def test_scales_are_paired_by_item_and_leave_out_half_rated_ones(tmp_path):
    study = written_study(tmp_path, "scales", items=3)
    answers = answered(study, 4, lambda _, trial: [2 + int(trial.item) if "proposed" in trial.conditions else 2, 3])
    answers.append(Answer(listener=9, item="1", conditions=["proposed"], values=[1, 1]))
    natural, baseline, impact, _ = score(study, answers)
    assert (natural["n"], natural["mean"], natural["sd"], baseline["mean"]) == (3, 4, 1, 2)
    assert natural["t"] == pytest.approx(2 * 3**0.5)
    assert impact["p"] is None


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_each_condition_has_each_place_and_each_neighbour_equally_often(count):
    orders = balanced_orders(count)
    places = Counter(pair for order in orders for pair in enumerate(order))
    neighbours = Counter(pair for order in orders for pair in pairwise(order))
    assert len(places) == count**2 and len(set(places.values())) == 1
    assert len(neighbours) == count * (count - 1) and len(set(neighbours.values())) == 1


def test_listeners_share_the_items_and_sides_evenly(tmp_path):
    study = written_study(tmp_path, "pairwise", items=6, conditions="abc", items_each=2)
    shown = Counter(trial for listener in range(6) for trial in study.trials(listener))
    assert len(shown) == 6 * 2 * 2 and set(shown.values()) == {1}


def test_adjective_ratings_export_with_measured_behaviours_as_training_reads_them(tmp_path, capsys):
    quick, slow = (write_visit(tmp_path / str(ms), pause_ms=ms) for ms in (900, 2300))
    cli.create(tmp_path / "study", [f"quick={quick}", f"slow={slow}"], cli.Kind.adjectives)
    outgoing = [7, 1, 7, 7, 1, 1, 1, 1, 4, 4]
    for answer in answered(read_study(tmp_path / "study"), 1, lambda *_: outgoing):
        save(tmp_path / "study", answer)
    capsys.readouterr()
    cli.score(tmp_path / "study", tmp_path / "ratings.csv", as_json=True)
    assert [row["mean"] for row in json.loads(capsys.readouterr().out)["rows"]] == [7, 7, 1, 1, 4, 4]
    ratings = read_ratings(tmp_path / "ratings.csv")
    assert ratings.traits.tolist() == [[1, 0, 0.5]] * 2
    assert ratings.behaviours[0] == pytest.approx([0.5, 0.5, 0.5, 0.4])
    assert ratings.behaviours[1] == pytest.approx([0.5, 0.5, 0.5, 0.8])


def test_what_chat_printed_is_shown_with_its_context(tmp_path):
    (tmp_path / "prompts.txt").write_text("One\r\nTwo\r\n\r\nThree", "utf-8-sig")
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("1\n2\n\n3\n")
    cli.create(tmp_path / "s", [str(tmp_path / "a.txt"), str(tmp_path / "b.txt")], prompts=tmp_path / "prompts.txt")
    shown = [item["a"].lines for item in read_study(tmp_path / "s").items.values()]
    assert shown == [["One", "1"], ["1", "Two", "2"], ["Three", "3"]]


@pytest.mark.parametrize(
    ("second", "cause"),
    [("b", "has no item"), ("gone", "There is no"), ("t.csv", "sound and some are text"), ("bad.wav", "as audio")],
)
def test_conditions_that_cannot_be_compared_are_named_and_leave_nothing_behind(tmp_path, second, cause):
    write_visit(tmp_path / "a" / "1", 1)
    write_visit(tmp_path / "b" / "2", 1)
    (tmp_path / "t.csv").write_text("context,reply\nHi,Hello\n")
    (tmp_path / "bad.wav").write_text("no sound")
    with pytest.raises(UserError, match=cause):
        create_study(tmp_path / "study", "scales", {"a": tmp_path / "a", "b": tmp_path / second})
    assert not list(tmp_path.glob("study/*"))


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "study.json").write_text('{"format": 2}')
    with pytest.raises(UserError, match="Upgrade"):
        read_study(tmp_path)


async def visit_server(folder, *messages):
    server = study_server(folder)
    await server.start()
    async with aiohttp.ClientSession() as client, client.ws_connect(server.url + "socket") as tab:
        for message in messages:
            await tab.send_json(message)
        replies = [await tab.receive_json() for _ in messages]
    await server.close()
    return replies


async def test_answers_are_blind_saved_once_and_survive_a_crash(tmp_path):
    study, folder = written_study(tmp_path, "scales"), tmp_path / "study"
    [trial] = await visit_server(folder, {"type": "start"})
    assert "proposed" not in str(trial) and "baseline" not in str(trial)
    answer = {"type": "answer", "key": trial["key"], "index": 0, "values": [5, 4]}
    replies = await visit_server(folder, answer | {"values": [6, 1]}, answer | {"values": "5"}, answer, answer)
    assert [reply["index"] for reply in replies] == [0, 0, 1, 1]
    with (folder / "answers.jsonl").open("a") as file:
        file.write('{"listener": 1, "it')
    assert await visit_server(folder, answer | {"index": 1, "values": [1, 2]}) == [{"type": "finished"}]
    assert [saved.values for saved in read_answers(folder, study)[1]] == [[5, 4], [1, 2]]
