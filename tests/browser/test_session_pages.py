"""The android and the console, on a live session."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass

import numpy as np
import pytest
import pytest_asyncio
import soundfile
from playwright.async_api import expect

from aizuchi.models.audio import RATE
from aizuchi.robot_adapters.interface import Nod, Stop, Typed
from aizuchi.robot_adapters.registry import create_robot
from aizuchi.runtime.config_file import ConfigSource
from aizuchi.runtime.live import LiveSession
from aizuchi.runtime.operator import HoldToTalk, Mute
from aizuchi.runtime.parts import Parts, load_hearing
from aizuchi.runtime.responders.build import Dialogue
from aizuchi.runtime.responders.interface import Reply
from aizuchi.tools.console.server import Console
from aizuchi.tools.testing.stand_ins import StandInHearing, StandInVoice

pytestmark = pytest.mark.asyncio(loop_scope="session")
QUIET = {"controls.filler": 0, "controls.backchannel": 0, "turn.model_timeout_s": 60}
QUICK = {"controls.switching_pause": 0}
LINES = ["Welcome in.", "Mind the step."]
MARKUP = "<script>document.title = 'ran'</script><img src=x>"
WATCH_LIPS = """() => {
  window.widest = 0;
  new MutationObserver(() => (widest = Math.max(widest, gap.getBBox().height))).observe(gap, { attributes: true });
  return gap.getBBox().height;
}"""


class Parrot:
    def respond(self, request):
        return Reply(f"You said {request.heard}" if request.cue == "turn" else "")


@dataclass
class Running:
    session: LiveSession
    console: Console
    events: asyncio.Queue

    async def next(self, kind, **fields):
        async with asyncio.timeout(45):
            while not (event := await self.events.get()).items() >= {"type": kind, **fields}.items():
                pass
        return event


@pytest_asyncio.fixture(loop_scope="session")
async def start():
    async with AsyncExitStack() as stack:

        async def start(overrides, hearing=lambda config: StandInHearing(), **options):
            source = ConfigSource(None, QUIET | overrides)
            parts = Parts(hearing(source.load()), StandInVoice(), Dialogue(Parrot(), LINES))
            session = LiveSession(source, parts, create_robot("simulator:0", options), sound_card=False)
            session.observe((events := asyncio.Queue()).put_nowait)
            await stack.enter_async_context(session)
            return Running(session, await stack.enter_async_context(Console(session, port=0)), events)

        yield start


async def open_connected(open_page, url):
    page = await open_page(url)
    await expect(page.locator("body")).not_to_have_class("offline")
    return page


async def test_a_typed_turn_moves_the_lips_and_markup_stays_text_until_the_next_visitor(start, open_page):
    run = await start(QUICK, captions=True)
    android = await open_connected(open_page, run.session.robot.url)
    console = await open_connected(open_page, run.console.url)
    shut = await android.evaluate(WATCH_LIPS)
    await android.fill("#typed", MARKUP)
    await android.press("#typed", "Enter")
    await expect(android.locator("#heard")).to_have_text(MARKUP)
    await expect(android.locator("#said")).to_contain_text("You said")
    await android.wait_for_function(f"() => widest > {shut} + 15")
    await expect(console.locator("#transcript .person")).to_have_text(MARKUP)
    await console.reload()
    await expect(console.locator("#transcript .person")).to_have_text(MARKUP)
    assert [await page.title() for page in (android, console)] == ["aizuchi", "aizuchi console"]

    await android.fill("#typed", "half a sentence")
    await console.keyboard.press("v")
    await expect(android.locator("#typed")).to_have_value("")
    assert (await android.text_content("#captions")) == ""
    for _ in range(2):
        await expect(console.locator("#visitor")).to_have_text("Visitor 2")
        assert await console.locator("#transcript li").count() == 0
        await console.reload()


async def test_a_turn_spoken_into_the_browser_is_heard_and_answered(start, open_page, microphone_file, visitor_says):
    words = "The weather is lovely today."
    person = visitor_says(words)
    soundfile.write(microphone_file, np.pad(person, 2 * RATE), RATE)
    run = await start(QUICK, load_hearing, microphone="browser", captions=True)
    android = await open_connected(open_page, run.session.robot.url)
    shut = await android.evaluate(WATCH_LIPS)
    await android.evaluate("""() => {
      const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (when) {
        window.played = this.buffer.duration;
        start.call(this, when);
      };
    }""")
    assert "weather" in (await run.next("turn"))["text"]
    await expect(android.locator("#said")).to_contain_text("weather")
    await android.wait_for_function(f"() => widest > {shut} + 15 && played > 1")


async def test_a_slider_changes_the_next_pause(start, open_page):
    run = await start({"character.traits": [1, 0, 1]})
    console = await open_connected(open_page, run.console.url)
    await expect(console.locator("#extroversion")).to_have_value("1")
    before = await run.next("character")
    await console.fill("#extroversion", "0")
    after = await run.next("character", traits=[0, 0, 1])
    await expect(console.locator("#pause-ms")).to_have_text(f"pause {after['pause_ms']:.0f} ms")
    run.session.command(Typed("Hello"))
    pause = await run.next("pause")
    assert pause["wanted_ms"] == round(after["pause_ms"]) > before["pause_ms"] + 100
    assert pause["kept_ms"] > pause["wanted_ms"] - 50
    await expect(console.locator("#pauses li")).to_have_text(f"{pause['kept_ms']} / {pause['wanted_ms']}")


async def test_the_wizard_types_picks_approves_edits_and_hands_back(start, open_page):
    run = await start(QUICK)
    console = await open_connected(open_page, run.console.url)
    keys = console.keyboard
    await expect(console.locator("#lines button")).to_have_text(LINES)
    await keys.press("w")
    await run.next("status", wizard=True)
    await keys.type("tMy own words.\n")
    await run.next("reply_end", text="My own words.")
    await keys.press("2")
    await run.next("reply_end", text=LINES[1])
    for said, typed, spoken in (("one", "a", "You said one"), ("two", "e!\n", "You said two!")):
        run.session.command(Typed(said))
        await expect(console.locator("#draft")).to_have_text(f"You said {said}")
        await keys.type(typed)
        assert (await run.next("reply_end"))["text"] == spoken
    await console.get_by_text("Hand back").click()
    await run.next("status", wizard=False)


async def test_hold_to_talk_follows_the_space_bar_and_other_keys_mute_and_stop(start, open_page, monkeypatch):
    run, commands = await start({"hearing.hold_to_talk": True}), asyncio.Queue()
    monkeypatch.setattr(run.session, "command", commands.put_nowait)
    console = await open_connected(open_page, run.console.url)
    await expect(console.locator("#hold")).to_be_visible()
    await console.keyboard.type(" msn")
    assert [await commands.get() for _ in range(5)] == [HoldToTalk(True), HoldToTalk(False), Mute(True), Stop(), Nod()]


async def test_the_recording_sign_shows_until_the_recording_is_deleted(start, open_page, tmp_path):
    run = await start({"record": tmp_path})
    pages = android, console = [
        await open_connected(open_page, url) for url in (run.session.robot.url, run.console.url)
    ]
    for page in pages:
        await expect(page.locator("#recording")).to_be_visible()
    run.session.command(Typed("Hello"))
    await until(lambda: list(tmp_path.glob("*/events.jsonl")))
    console.on("dialog", lambda dialog: dialog.accept())
    await console.click("#delete")
    for page in (android, console):
        await expect(page.locator("#recording")).to_be_hidden()
    await until(lambda: not list(tmp_path.iterdir()))


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.05)


async def test_a_page_of_another_origin_cannot_open_the_consoles_socket(start, open_page):
    run = await start({})
    opens = """url => new Promise((done) => {
      Object.assign(new WebSocket(url), { onopen: () => done(true), onerror: () => done(false) });
    })"""

    async def serve_blank_page(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<p>")
        writer.close()

    socket = run.console.url.replace("http", "ws") + "socket"
    async with await asyncio.start_server(serve_blank_page, "127.0.0.1") as other:
        foreign = await open_page(f"http://127.0.0.1:{other.sockets[0].getsockname()[1]}/")
        assert not await foreign.evaluate(opens, socket)
    assert await (await open_page(run.console.url)).evaluate(opens, socket)
