import pytest
from playwright.async_api import expect
from sample_visit import write_visit

from aizuchi.tools.report.files import write_report

pytestmark = pytest.mark.asyncio(loop_scope="session")
MARKUP = "</script><script>document.title = 'ran'</script><!-- {{script}} <img src=x>"


async def test_the_page_stands_alone_shows_markup_as_text_plays_and_exports(tmp_path, open_page):
    path, csv = write_report(write_visit(tmp_path / "visit", 3, MARKUP), tmp_path / "a.html", tmp_path / "a.csv")
    (tmp_path / "visit" / "audio.wav").unlink()
    page = await open_page(path.as_uri())
    await expect(page.locator("#figures dd")).to_have_text(["0:30", "3", "3", "0", "900", "5"])
    await expect(page.locator("#transcript .person").first).to_contain_text(MARKUP)
    assert await page.title() == "visit: aizuchi report"

    await page.locator("#transcript .person").last.click()
    await expect(page.locator("#time")).to_have_text("0:21 / 0:30")
    await page.click("#play")
    await page.wait_for_function("() => audio.duration == 30 && audio.played.length && !audio.seeking")
    assert await page.evaluate("() => audio.currentTime") >= 21

    async with page.expect_download() as download:
        await page.get_by_text("Save CSV").click()
    assert (await (await download.value).path()).read_bytes() == csv.read_bytes()
