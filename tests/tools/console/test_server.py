import asyncio
from contextlib import asynccontextmanager

import aiohttp
import pytest

from aizuchi.runtime.operator import HoldToTalk, Mute
from aizuchi.tools.console.server import Console

FIXED = {"responder.kind": "fixed"}


@asynccontextmanager
async def console_of(session):
    async with asyncio.timeout(20), Console(session, port=0) as console, aiohttp.ClientSession() as client:
        tab = await client.ws_connect(console.url + "socket")
        yield tab, await tab.receive_json()


async def test_a_page_that_opens_late_is_brought_up_to_date(conversation):
    talk = conversation(None, FIXED)
    talk.session.command(Mute(True))
    async with console_of(talk.session) as (_, setup):
        events = {event["type"]: event for event in setup["events"]}
    assert "lab-guide" in setup["scenarios"] and setup["events"][0]["type"] == "visitor"
    assert events["status"]["muted"]


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"type": "Dance"}, "no command 'Dance'"),
        ({"type": "Speak"}, "text of Speak"),
        ({"type": "Speak", "text": "a" * 5000}, "limit"),
        ({"type": "SetTraits", "traits": [1, 2]}, "traits"),
        ({"type": "SetVolume", "volume": "nan"}, "volume"),
        ({"type": "LoadScenario", "name": "../private.yaml"}, "no scenario"),
    ],
)
async def test_a_bad_command_is_refused_with_its_cause_and_the_next_one_works(conversation, message, cause):
    async with console_of(conversation(None, FIXED).session) as (tab, _):
        await tab.send_json(message)
        assert cause in (await tab.receive_json())["text"]
        await tab.send_json({"type": "SetVolume", "volume": 0.5})
        assert (await tab.receive_json())["volume"] == 0.5


async def test_the_talk_button_is_let_go_when_its_page_goes_away(conversation, monkeypatch):
    session, commands = conversation(None, FIXED).session, asyncio.Queue()
    monkeypatch.setattr(session, "command", commands.put_nowait)
    async with console_of(session) as (tab, _):
        await tab.send_json({"type": "HoldToTalk", "pressed": True})
        await tab.close()
        assert [await commands.get(), await commands.get()] == [HoldToTalk(True), HoldToTalk(False)]
