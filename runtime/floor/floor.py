"""The floor: events in, actions out.

Its state is what exists at the moment: the person's turn, and the delivery of a reply.

    turn      delivery   state     leaves when
    none      none       open      they speak; or an opening, a time-out or the operator's line is ready
    talking   none       person    they fall silent
    silent    none       pause     they go on; the pause has passed and the draft is ready; or there were no words
    none      exists     robot     they speak, which holds the delivery at once; or it ends
    exists    held       overlap   their words show a murmur (carry on), an interruption, or the rest of their last turn

A draft is made in every silence, and is dropped if the words change. Nothing reaches the visit's history before the
delivery ends, so a draft, or a reply that is taken back, leaves no trace.
"""

from aizuchi.robot_adapters.interface import Express, Look, Stop, Typed
from aizuchi.runtime.floor import messages as m
from aizuchi.runtime.floor.backchannels import Backchannels
from aizuchi.runtime.floor.delivery import LOOK_AWAY, ORDER_AHEAD_S, Delivery
from aizuchi.runtime.floor.draft import Draft
from aizuchi.runtime.floor.manner import Manner
from aizuchi.runtime.floor.outbox import Outbox
from aizuchi.runtime.floor.overlap import Overlap, judge
from aizuchi.runtime.floor.person import PersonTurn
from aizuchi.runtime.floor.visit import Visit
from aizuchi.runtime.operator import Approve, NewVisitor, Speak, Wizard
from aizuchi.runtime.responders.interface import Cue, Reply

STIR_WAIT_S = 0.2
"""The most that a sound which is not yet known to be speech can delay a reply."""
FILL_AFTER_S = 0.2
THINK_AFTER_S = 0.5
STALE_AFTER_S = 10.0
"""A reply that waits this long for a lost robot is given up."""


class Floor:
    def __init__(self, manner: Manner) -> None:
        self.state = "open"
        self._manner = manner
        self._out = Outbox()
        self._visit = Visit(0, manner.seed)
        self._turn: PersonTurn | None = None
        self._draft: Draft | None = None
        self._delivery: Delivery | None = None
        self._backchannels = Backchannels()
        self._mouth_ok = True
        self._tick = m.Tick()
        self._thinking = self._wizard = self._approved = False
        self._offered = ""

    @property
    def listening(self) -> bool:
        return self._manner.interruptible or not self._delivery

    @property
    def waiting(self) -> bool:
        """Nothing is under way: only a person, the operator or a time-out can change that."""
        return not (self._turn or self._draft)

    def handle(self, now: float, event: m.Event) -> list[m.Action]:
        self._out.now = now
        if isinstance(event, m.Tick):
            self._out.lead_s, self._tick = event.lead_s, event
        elif isinstance(event, Manner):
            self._manner = event
        elif isinstance(event, m.Heard):
            self._hear(event)
        elif isinstance(event, m.Result):
            self._take(event)
        elif isinstance(event, m.Progress):
            self._follow(event)
        else:
            self._obey(event)
        self._advance()
        return self._out.take()

    def _hear(self, event: m.Heard) -> None:
        turn, out = self._turn, self._out
        match event:
            case m.SpeechStarted(onset) if self.listening:
                self._turn = turn or PersonTurn(self._manner, onset, onset, self._visit.robot_said)
                self._turn.resume(onset)
                self._approved = False
                self._think(False)
            case m.SpeechStopped(end) if turn:
                turn.stop(end, out)
            case m.MicrophoneLost() if turn:
                turn.stop(out.now, out)
            case m.BackchannelCue() if turn and self._mouth_ok and not self._delivery:
                self._backchannels.cue(turn, self._visit.random(f"murmur {len(turn.spans)}"), out)

    def _take(self, result: m.Result) -> None:
        stage = self._out.accept(result.job, more=not isinstance(result, m.Recognised | m.Failed) and result.more)
        if not stage:
            return
        turn, draft = self._turn, self._draft
        match result:
            case m.Recognised() if turn:
                turn.recognised(result, self._out)
            case m.Responded(_, reply, more) if draft:
                draft.begin(reply, more)
                if reply.alert and not self._visit.alerted:
                    self._visit.alerted = True
                    self._out.note("alert", text=reply.alert)
            case m.Continued(_, text, more) if draft:
                draft.extend(text, more)
            case m.Synthesised(_, sound, more) if draft:
                draft.voiced(sound, more)
            case m.Failed(_, cause):
                self._out.note("alert", text=f"Could not {stage}: {cause}")
                if stage == "recognise" and turn:
                    turn.fail()
                elif draft:
                    self._out.forget("respond", "synthesise")
                    draft.apologise(self._visit.state)

    def _follow(self, progress: m.Progress) -> None:
        delivery, murmur, out = self._delivery, self._backchannels.playing, self._out
        playing = delivery and delivery.playing
        match progress:
            case m.MouthChanged(ok):
                self._mouth_ok = ok
                self._backchannels.stop(out)
            case m.SoundStarted(number, start) if murmur and number == murmur.id:
                murmur.start = start
            case m.SoundEnded(number, end) if murmur and number == murmur.id:
                self._backchannels.ended(end, out)
            case m.SoundStarted(number, start) if delivery and playing and number == playing.id:
                delivery.started(start, out)
            case m.SoundEnded(number, end) if delivery and playing and number == playing.id:
                delivery.ended(end, out)

    def _obey(self, command: Typed | Speak | Approve | Wizard | Stop | NewVisitor) -> None:
        now = self._out.now
        match command:
            case Typed(text):
                self._clear()
                # Whoever presses Enter has finished, but the character still takes its pause.
                self._turn = PersonTurn(self._manner, now, now, said_before=text, settled=True)
            case Speak(text):
                self._clear()
                self._start_draft().begin(Reply(text, source="operator", state=self._visit.state, filler_positions=()))
                self._approved = True
            case Approve():
                self._approved = bool(self._offered)
            case Wizard(on):
                self._wizard = on
            case Stop():
                self._clear()
            case NewVisitor():
                self._clear()
                self._new_visit()
                self._ask("opening")

    def _advance(self) -> None:
        out = self._out
        for job in out.overdue(self._manner.job_timeout_s):
            self._take(m.Failed(job, f"no result within {self._manner.job_timeout_s:g} s"))
        if self._turn:
            self._turn.advance(out)
        if self._turn and self._delivery:
            self._settle_overlap(self._turn, self._delivery)
        if not self._delivery:
            if self._turn:
                self._await_deadline(self._turn)
            else:
                self._stand_by()
        if self._delivery and not self._turn:
            self._deliver(self._delivery)
        if self._draft:
            self._draft.voice(out)
        self._announce()

    def _settle_overlap(self, turn: PersonTurn, delivery: Delivery) -> None:
        """Pause first, decide later."""
        delivery.hold(self._out)
        match verdict := judge(turn, delivery, self._out.now):
            case Overlap.GOING_ON if answered := delivery.answers:
                self._out.note("reply_end", text=" ".join(delivery.heard), interrupted=True)
                turn.said_before, turn.start, turn.asked = answered.text, answered.start, answered.asked
                self._delivery = None
                self._drop_draft()
            case Overlap.ANSWER | Overlap.INTERRUPTION:
                self._end_delivery(delivery, interrupted=verdict is Overlap.INTERRUPTION)
                turn.asked = self._visit.robot_said
            case Overlap.MURMUR:
                self._drop_turn()

    def _await_deadline(self, turn: PersonTurn) -> None:
        out = self._out
        if turn.talking_since is not None:
            return
        due = out.soonest + ORDER_AHEAD_S >= turn.deadline and not self._tick.holding
        if turn.settled and not (turn.text or turn.failed):
            if self._draft and self._draft.heard is not None:
                self._drop_draft()
            if due:
                self._drop_turn()
            return
        if turn.settled:
            self._redraft(turn)
            self._think(out.now - turn.end >= THINK_AFTER_S)
        draft = self._draft if turn.settled else None
        if not due or (self._tick.stirring and out.soonest < turn.deadline + STIR_WAIT_S):
            return
        if draft and draft.exhausted and not self._wizard:
            self._clear(draft.reply)
        elif draft and draft.pieces:
            self._release(draft, turn.deadline)
        elif out.soonest > turn.deadline and not self._wizard:
            if not turn.late:
                turn.late = True
                out.note("late", stage=draft.stage if draft else "recognise")
            if draft and turn.manner.filler and out.soonest > turn.deadline + FILL_AFTER_S:
                draft.fill()

    def _redraft(self, turn: PersonTurn) -> None:
        heard = "" if turn.failed else turn.text
        if self._draft and self._draft.heard == heard:
            return
        if turn.failed:
            self._start_draft(heard).apologise(self._visit.state)
        else:
            self._ask("turn", heard)

    def _stand_by(self) -> None:
        visit, draft = self._visit, self._draft
        quiet_s = self._out.now - visit.quiet_since
        if draft and draft.exhausted:
            self._drop_draft()
        elif draft and draft.pieces:
            self._release(draft, self._out.soonest)
        elif not draft and visit.timeout_s is not None and quiet_s >= visit.timeout_s:
            visit.timeout_s = None
            self._ask("timeout")
        elif not draft and visit.history and quiet_s >= self._manner.visitor_silence_s + (visit.timeout_s or 0):
            self._new_visit()

    def _release(self, draft: Draft, start: float) -> None:
        if self._wizard and not self._approved:
            return
        self._backchannels.stop(self._out)
        self._delivery = Delivery(draft, self._close_turn(), start)

    def _deliver(self, delivery: Delivery) -> None:
        if self._mouth_ok:
            delivery.advance(self._out)
        else:
            delivery.hold(self._out)
        if delivery.finished:
            self._end_delivery(delivery, interrupted=False)
        elif delivery.held_since is not None and self._out.now - delivery.held_since > STALE_AFTER_S:
            self._end_delivery(delivery, interrupted=True)

    def _end_delivery(self, delivery: Delivery, interrupted: bool) -> None:
        delivery.hold(self._out)
        reply, said = delivery.draft.reply, " ".join(delivery.heard)
        self._out.note("reply_end", text=said, interrupted=interrupted)
        self._visit.remember(delivery.answers.text if delivery.answers else "", said, reply if said else None)
        self._visit.quiet_since = self._out.now
        self._delivery = None
        self._drop_draft()
        self._think(False)
        if reply and reply.ends_visit and not (interrupted or self._turn):
            self._new_visit()

    def _clear(self, silent_reply: Reply | None = None) -> None:
        """Ends whatever is under way. What was said is remembered, unanswered."""
        self._backchannels.stop(self._out)
        if self._delivery:
            self._end_delivery(self._delivery, interrupted=True)
        if (turn := self._close_turn()) and turn.text:
            self._visit.remember(turn.text, "", silent_reply)
            self._visit.quiet_since = self._out.now
        self._drop_draft()
        self._think(False)

    def _close_turn(self) -> PersonTurn | None:
        turn = self._turn
        self._drop_turn()
        if turn and turn.text:
            self._out.note("turn", number=self._visit.turns + 1, text=turn.text, start=turn.start, end=turn.end)
        return turn

    def _drop_turn(self) -> None:
        if self._turn:
            self._turn.report_speech(self._out)
        self._turn = None
        self._out.forget("recognise")

    def _ask(self, cue: Cue, heard: str | None = None) -> None:
        manner = self._start_draft(heard).manner
        request = self._visit.request(heard or "", cue, manner.talker)
        self._out.order(lambda job: m.Respond(job, request))

    def _start_draft(self, heard: str | None = None) -> Draft:
        self._drop_draft()
        manner = self._turn.manner if self._turn else self._manner
        self._draft = Draft(manner, self._visit.random(f"filler {len(self._visit.history)}"), heard)
        return self._draft

    def _drop_draft(self) -> None:
        self._draft, self._approved = None, False
        self._out.forget("respond", "synthesise")

    def _new_visit(self) -> None:
        self._visit = Visit(self._visit.number + 1, self._manner.seed, self._out.now)
        self._out.note("visitor", number=self._visit.number)
        self._out.do(Express())

    def _think(self, thinking: bool) -> None:
        if thinking != self._thinking:
            self._thinking = thinking
            self._out.do(LOOK_AWAY if thinking else Look())

    def _announce(self) -> None:
        turn, draft = self._turn, self._draft
        if self._delivery:
            state = "overlap" if turn else "robot"
        else:
            state = "open" if not turn else "pause" if turn.is_pausing(self._out.now) else "person"
        if state != self.state:
            self.state = state
            self._out.note("floor", state=state)
        offering = self._wizard and not self._approved and state in ("open", "pause")
        offered = draft.text if draft and offering else ""
        if offered != self._offered:
            self._offered = offered
            self._out.note("draft", text=offered)
