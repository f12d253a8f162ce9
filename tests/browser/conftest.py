"""The pages in real Chromium. One browser serves all these tests, so they share the session's event loop."""

import chromium
import pytest
import pytest_asyncio
from playwright.async_api import expect

PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
def microphone_file(tmp_path_factory):
    """What the browser's microphone plays, once, from the moment a page opens it."""
    return tmp_path_factory.mktemp("microphone") / "person.wav"


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(microphone_file):
    if not chromium.PROGRAM:
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    async with chromium.launch(microphone_file) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def open_page(browser):
    """Fails the test if a page's script raises."""
    context = await browser.new_context(viewport={"width": 640, "height": 480})
    problems = []
    context.on("weberror", lambda error: problems.append(error.error))

    async def open_page(url):
        page = await context.new_page()
        await page.goto(url)
        return page

    yield open_page
    await context.close()
    assert not problems
