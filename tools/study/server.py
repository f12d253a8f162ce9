"""Serves a study's form. The browser is never told a condition's or an item's name."""

import secrets
from collections import Counter
from pathlib import Path

from aiohttp import web

from aizuchi.robot_adapters.web import LOOPBACK, Message, Page, WebServer
from aizuchi.tools.study.answers import Answer, Listener, fits, read_answers, save
from aizuchi.tools.study.design import AUDIO_FOLDER, read_study

MAX_LISTENERS = 10_000


def study_server(folder: Path, host: str = LOOPBACK[0], port: int = 0, token: str | None = None) -> WebServer:
    audio = folder / AUDIO_FOLDER
    routes = [web.static(f"/{AUDIO_FOLDER}", audio)] if audio.is_dir() else []
    return WebServer(Path(__file__).parent / "page", host, port, token, on_message=_Desk(folder).attend, routes=routes)


class _Desk:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._study = read_study(folder)
        listeners, answers = read_answers(folder, self._study)
        self._listeners = {listener.key: listener for listener in listeners}
        self._done = Counter(answer.listener for answer in answers)

    def attend(self, page: Page, message: Message) -> None:
        listener = self._listeners.get(str(message.get("key")))
        try:
            if message.get("type") == "start" and not listener:
                listener = self._enrol()
            elif message.get("type") == "answer" and listener:
                self._take(listener, message)
        except OSError as error:
            page.send({"type": "problem", "text": f"Could not save ({error.strerror}). Tell whoever runs the study."})
            return
        page.send(self._next_trial(listener) if listener else self._welcome())

    def _welcome(self) -> Message:
        return {"type": "welcome", "count": len(self._study.trials(0)), "full": len(self._listeners) >= MAX_LISTENERS}

    def _enrol(self) -> Listener | None:
        if len(self._listeners) >= MAX_LISTENERS:
            return None
        taken = [*self._done, *(listener.listener for listener in self._listeners.values())]
        listener = Listener(listener=max(taken, default=0) + 1, key=secrets.token_hex(8))
        save(self._folder, listener)
        self._listeners[listener.key] = listener
        return listener

    def _take(self, listener: Listener, message: Message) -> None:
        """Only the trial that is due counts, so an answer sent twice is saved once."""
        trials, done = self._study.trials(listener.listener - 1), self._done[listener.listener]
        values = message.get("values")
        whole_numbers = isinstance(values, list) and all(type(value) is int for value in values)
        if done < len(trials) and message.get("index") == done and whole_numbers:
            answer = Answer(listener=listener.listener, values=message["values"], **vars(trials[done]))
            if fits(self._study, answer):
                save(self._folder, answer)
                self._done[listener.listener] += 1

    def _next_trial(self, listener: Listener) -> Message:
        study = self._study
        trials, done = study.trials(listener.listener - 1), self._done[listener.listener]
        if done >= len(trials):
            return {"type": "finished"}
        samples = [study.items[trials[done].item][condition] for condition in trials[done].conditions]
        return {
            **vars(study.form),
            "type": "trial",
            "key": listener.key,
            "index": done,
            "count": len(trials),
            "questions": study.questions,
            "samples": [sample.model_dump(include={"audio", "lines"}) for sample in samples],
        }
