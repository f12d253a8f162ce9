import json

import pytest
import soundfile
from playwright.async_api import expect
from sample_visit import RATE, tone

from aizuchi.tools.cli import study as cli
from aizuchi.tools.study.server import study_server

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def scored(tmp_path, capsys):
    def scored():
        capsys.readouterr()
        cli.score(tmp_path / "study", as_json=True)
        return json.loads(capsys.readouterr().out)["rows"]

    return scored


async def test_two_listeners_choose_between_sounds_from_opposite_sides(tmp_path, open_page, scored):
    for name, seconds in (("short", 0.1), ("long", 0.2)):
        soundfile.write(tmp_path / f"{name}.wav", tone(300, seconds), RATE)
    cli.create(tmp_path / "study", [str(tmp_path / "short.wav"), str(tmp_path / "long.wav")])
    await (server := study_server(tmp_path / "study")).start()
    page = await open_page(server.url)
    sides = []
    for _ in range(2):
        await page.click("#start")
        await expect(page.locator("#trial")).to_be_visible()
        await page.wait_for_function("() => [...document.querySelectorAll('audio')].every((audio) => audio.duration)")
        lengths = await page.locator("audio").evaluate_all("all => all.map((audio) => audio.duration)")
        sides.append(lengths.index(min(lengths)))
        await page.get_by_role("radio").nth(sides[-1]).check()
        await expect(page.locator("#next")).to_be_disabled()
        for audio in await page.locator("audio").all():
            await audio.evaluate("audio => audio.play()")
            await expect(audio).to_have_attribute("data-heard", "")
        await page.click("#next")
        await page.click("#again")
    await server.close()
    assert sorted(sides) == [0, 1]
    [row] = scored()
    assert (row["condition"], row["chosen"], row["baseline_chosen"], row["p"]) == ("short", 2, 0, 0.25)


async def test_written_replies_are_rated_across_a_reload(tmp_path, open_page, scored):
    for name, reply in (("new", "<b>5</b>"), ("old", "<b>2</b>")):
        (tmp_path / f"{name}.csv").write_text(f"Prompt;Reply\nHello;{reply}\n")
    cli.create(tmp_path / "study", [str(tmp_path / "new.csv"), str(tmp_path / "old.csv")], cli.Kind.scales)
    await (server := study_server(tmp_path / "study")).start()
    page = await open_page(server.url)
    await page.click("#start")
    for place in (1, 2):
        await expect(page.locator("#place")).to_have_text(f"{place} of 2")
        await page.reload()
        point = (await page.locator(".robot").text_content()).split("<b>")[1][0]
        for radio in await page.get_by_label(point, exact=True).all():
            await radio.check()
        await page.click("#next")
    await expect(page.locator("#finished")).to_be_visible()
    await server.close()
    assert [(row["condition"], row["mean"]) for row in scored()] == [("new", 5), ("old", 2)] * 2
