"""Checks that take an adapter through a whole live session, with stand-ins for the recogniser and the voice."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

from aizuchi.models import sentence_encoder
from aizuchi.robot_adapters.conformance import Counterpart, until
from aizuchi.robot_adapters.interface import Nod, Typed
from aizuchi.runtime.config_file import ConfigSource
from aizuchi.runtime.language import language_folder
from aizuchi.runtime.live import LiveSession
from aizuchi.runtime.operator import Speak
from aizuchi.runtime.parts import Parts
from aizuchi.runtime.responders.build import build_dialogue
from aizuchi.runtime.responders.fixed import FixedResponder
from aizuchi.runtime.responders.script import ScriptResponder
from aizuchi.tools.testing.stand_ins import StandInEncoder, StandInHearing, StandInVoice

SCENARIO = Path(__file__).with_name("visit.yaml")
SENTENCES = ["This first sentence is long enough to be cut in two.", "Second one.", "Third one."]


@dataclass
class Visit:
    counterpart: Counterpart
    session: LiveSession
    person: StandInHearing
    events: list = field(default_factory=list)

    def seen(self, kind, **fields):
        return [event for event in self.events if event["type"] == kind and fields.items() <= event.items()]

    async def wait_for(self, kind, count=1, **fields):
        async with asyncio.timeout(20):
            while len(self.seen(kind, **fields)) < count:
                await asyncio.sleep(0.01)
        return self.seen(kind, **fields)[count - 1]

    @property
    def can(self):
        return self.session.robot.capabilities

    async def until_mid_sentence(self):
        await self.wait_for("reply")
        await until(self.counterpart, lambda body: body.speaking or self.can.speech == "loudspeaker", "It is silent")
        await asyncio.sleep(0.4)


@asynccontextmanager
async def visit_with(counterpart, scenario=None, **overrides):
    with patch.object(sentence_encoder, "_shared", lambda source: StandInEncoder()):
        source, person = ConfigSource(scenario, overrides), StandInHearing()
        config, responder = source.load(), FixedResponder("I see.")
        if scenario:
            responder = ScriptResponder(scenario, responder, language_folder(config.language))
        parts = Parts(person, StandInVoice(), build_dialogue(config, responder))
        visit = Visit(counterpart, LiveSession(source, parts, counterpart.robot(), sound_card=False), person)
        visit.session.observe(visit.events.append)
        async with visit.session:
            yield visit


async def a_scenario_runs_through_an_interruption(counterpart):
    async with visit_with(counterpart, SCENARIO) as visit:
        await visit.until_mid_sentence()
        question = "Wait, I have a question about that"
        # A robot with its own voice hears nobody while it speaks.
        visit.session.command(Typed(question)) if visit.can.half_duplex else visit.person.say(question, 1.2)
        cut = await visit.wait_for("reply_end")
        assert cut["interrupted"] and "used" not in cut["text"]
        await until(counterpart, lambda body: not body.speaking, "It talks on")
        assert len(visit.seen("reply")) == 1, "It fell silent only after its next reply had begun"
        assert (await visit.wait_for("reply_end", 2))["text"] == "Of course."
        visit.person.say("Thank you very much", 0.6, after_s=0.5)
        assert (await visit.wait_for("reply_end", 3))["text"] == "Goodbye."
        assert [turn["text"] for turn in visit.seen("turn")] == [question, "Thank you very much"]
        body = await counterpart.body()
    assert not visit.seen("health", part="robot", ok=False)
    assert body.nods or not visit.can.nod
    if visit.can.speech == "text":
        assert body.spoken[1:] == ["Of course.", "Goodbye."]
    elif visit.can.speech == "audio":
        assert len(body.spoken) == 3


async def a_restart_in_mid_sentence_loses_no_other(counterpart):
    if not counterpart.can_be_lost:
        return
    async with visit_with(counterpart, **{"controls.filler": 0}) as visit:
        visit.session.command(Speak(" ".join(SENTENCES)))
        await visit.until_mid_sentence()
        await counterpart.kill()
        await visit.wait_for("health", part="robot", ok=False)
        await visit.wait_for("tick", len(visit.seen("tick")) + 2)  # Hearing goes on.
        await counterpart.start()
        await visit.wait_for("health", 2, part="robot", ok=True)
        end = await visit.wait_for("reply_end")
        assert not end["interrupted"] and end["text"].endswith(" ".join(SENTENCES[1:]))
        visit.session.command(Nod())
        body = await until(counterpart, lambda body: body.nods, "It does not nod")
    if visit.can.speech == "text":
        assert body.spoken[-2:] == SENTENCES[1:]
    elif visit.can.speech == "audio":
        assert len(body.spoken) >= 2
        assert body.sound_s >= sum(clause["end"] - clause["start"] for clause in visit.seen("clause")[-2:]) - 0.05


VISITS = (a_scenario_runs_through_an_interruption, a_restart_in_mid_sentence_loses_no_other)
