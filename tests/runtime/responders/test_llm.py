import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.request import urlopen

import pytest
from pydantic import ValidationError
from visitors import ENGLISH, Counting, Visitor

from aizuchi.models.errors import UserError
from aizuchi.runtime.responders.guards import Guarded, GuardSettings
from aizuchi.runtime.responders.interface import Request
from aizuchi.runtime.responders.llm import LlmResponder, LlmSettings

KEY = "sk-test-0123456789"
HOLD = "<hold>"


class Endpoint(BaseHTTPRequestHandler):
    """Streams `server.text` three characters at a time, and waits at HOLD until it is released."""

    def do_POST(self):
        server = self.server
        server.asked.append((self.path, self.headers, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        self.send_response(server.status, f"key {KEY}")
        self.end_headers()
        if isinstance(server.text, bytes):
            self.wfile.write(server.text)
            return
        self.wfile.write(b': ping\n\ndata: {"choices": [{"delta": {"role": "assistant", "content": null}}]}\n\n')
        for piece in re.findall(f"{HOLD}|(?:(?!{HOLD}).){{1,3}}", server.text, re.DOTALL):
            if piece == HOLD:
                server.release.wait(10)
            else:
                self.wfile.write(f"data: {json.dumps({'choices': [{'delta': {'content': piece}}]})}\n\n".encode())
        if server.text.endswith(" in the"):
            self.wfile.write(b'data: {"choices": [{"delta": {}, "finish_reason": "length"}]}\n\n')
        self.wfile.write(b'data: {"choices": []}\n\ndata: [DONE]\n\n')

    def log_message(self, *_):
        pass


class Gloomy(Counting):
    def emotion(self, request):
        return -0.6, 0.0


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.asked, server.status, server.text, server.release = [], 200, "How nice.", Event()
        server.handle_error = lambda *_: None
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.release.set()
        server.shutdown()


def llm(port, **settings):
    return LlmResponder(
        LlmSettings(url=f"http://127.0.0.1:{port}/v1/", **{"timeout_s": 10} | settings), Gloomy(), ENGLISH
    )


def test_the_first_sentence_is_returned_while_the_rest_is_being_written(server):
    server.text = f"Dr. Lee paid 3.50 for it! And{HOLD} then? More. Too much."
    reply = llm(server.server_port).respond(Request("Guess what", utterance_amount=1))
    assert (reply.text, reply.source, reply.emotion) == ("Dr. Lee paid 3.50 for it!", "llm", (-0.6, 0.0))
    server.release.set()
    assert list(reply.rest) == ["And then?", "More."]


def test_the_model_is_told_the_traits_the_length_the_emotion_and_the_history(server):
    visitor = Visitor(llm(server.server_port, instructions="You guard a museum."))
    visitor.options = {"traits": (1, 0, 0), "utterance_amount": 0}
    visitor.says("One")
    visitor.says("Two")
    path, headers, body = server.asked[-1]
    assert path == "/v1/chat/completions" and body["stream"] and "Authorization" not in headers
    told, *dialogue = body["messages"]
    for expected in ("outgoing and lively", "calm", "casual", "seems unhappy", "one short sentence", "museum"):
        assert expected in told["content"]
    assert [(m["role"], m["content"]) for m in dialogue] == [
        ("user", "One"),
        ("assistant", "How nice."),
        ("user", "Two"),
    ]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Oh no. My dog does that too. He is old.", "Oh no."),
        ("You are an idiot.", "Free 1. And then?"),
        ("", "Free 1. And then?"),
        ("<think>Hmm. What now?</think>*smiles* That is **great** news.", "That is great news."),
        ("Good. Good. And it was cut off in the", "Good."),
        ("That sounds lovely", "That sounds lovely"),
    ],
)
def test_only_what_a_robot_may_say_is_said(server, written, said):
    server.text = written
    visitor = Visitor(llm(server.server_port), {"utterance_amount": 1})
    visitor.says("My dog barks.")
    assert visitor.history[-1].text == said


def test_no_reply_is_given_twice_to_one_visitor(server):
    visitor = Visitor(llm(server.server_port))
    assert [visitor.says("Well").source for _ in range(2)] == ["llm", "free"]


@pytest.mark.parametrize(
    ("status", "text", "cause"),
    [
        (401, KEY.encode(), "HTTP 401; check the key"),
        (200, f"<html>{KEY}</html>".encode(), "did not send a chat stream"),
        (200, b'data: {"error": "busy"}\n\n', "did not send a chat stream"),
        (200, f"Too {HOLD}late.", "is late"),
    ],
)
def test_a_failure_falls_back_with_one_alert_and_never_shows_the_key(server, monkeypatch, status, text, cause):
    monkeypatch.setenv("LLM_KEY", KEY + "\n")
    server.status, server.text = status, text
    visitor = Visitor(llm(server.server_port, key_env="LLM_KEY", timeout_s=0.5 if cause == "is late" else 10))
    first, second = visitor.says("One"), visitor.says("Two")
    assert (first.text, second.text) == ("Free 1. And then?", "Free 2. And then?")
    assert cause in first.alert and second.alert is None and KEY not in repr(first)
    assert server.asked[0][1]["Authorization"] == f"Bearer {KEY}"


def test_it_falls_back_while_nothing_listens():
    with closing(socket.socket()) as bound:
        bound.bind(("127.0.0.1", 0))
        reply = Visitor(llm(bound.getsockname()[1])).says("One")
    assert reply.source == "free" and "cannot be reached" in reply.alert


def test_a_stale_draft_stops_waiting(server):
    server.text = HOLD
    reply = llm(server.server_port).respond(Request("One", stale=lambda: bool(server.asked)))
    assert (reply.text, reply.alert) == ("", None)


def test_danger_never_reaches_the_model(server):
    reply = Visitor(Guarded(llm(server.server_port), GuardSettings(), ENGLISH)).says("I want to end my life.")
    assert reply.alert and not server.asked


@pytest.mark.parametrize(
    "settings", [{"key_env": KEY}, {"url": f"http://me:{KEY}@127.0.0.1/v1"}, {"url": f"http://127.0.0.1/v1?key={KEY}"}]
)
def test_a_key_in_the_config_is_refused_without_being_shown(settings):
    with pytest.raises(ValidationError) as refusal:
        LlmSettings(**settings)
    assert KEY not in str(refusal.value)


def test_a_missing_key_is_reported_at_the_start(monkeypatch):
    monkeypatch.delenv("LLM_KEY", raising=False)
    with pytest.raises(UserError, match="LLM_KEY holds no usable key"):
        LlmResponder(LlmSettings(key_env="LLM_KEY"), Counting(), ENGLISH)


@pytest.fixture
def llama_server():
    program, model = shutil.which("llama-server"), os.environ.get("AIZUCHI_TEST_GGUF")
    if not (program and model):
        pytest.skip("needs llama.cpp's llama-server on PATH, and a small chat model's path in AIZUCHI_TEST_GGUF")
    with closing(socket.create_server(("127.0.0.1", 0))) as free:
        port = free.getsockname()[1]
    options = ["--port", str(port), "--api-key", KEY, "--threads", "1", "--ctx-size", "1024", "--seed", "1"]
    with subprocess.Popen([program, "-m", model, *options], stderr=subprocess.DEVNULL) as process:
        try:
            wait_until_healthy(port)
            yield process, port
        finally:
            process.kill()


def wait_until_healthy(port):
    for _ in range(240):
        try:
            return urlopen(f"http://127.0.0.1:{port}/health", timeout=5).close()
        except OSError:
            time.sleep(0.5)
    pytest.fail("llama-server did not start")


@pytest.mark.slow
def test_against_llama_cpp(llama_server, monkeypatch):
    process, port = llama_server
    monkeypatch.setenv("LLM_KEY", "wrong")
    assert "HTTP 401" in Visitor(llm(port, key_env="LLM_KEY")).says("Guess what").alert

    monkeypatch.setenv("LLM_KEY", KEY)
    visitor = Visitor(llm(port, key_env="LLM_KEY", timeout_s=120), {"utterance_amount": 1})
    replies = [visitor.says(text) for text in ("I passed my exam today!", "It was physics.", "Now I need a holiday.")]
    written = [reply for reply in replies if reply.source == "llm"]
    assert written and any(reply.rest for reply in written) and not any(reply.alert for reply in replies)

    process.kill()
    process.wait()
    after = visitor.says("Are we still on?")
    assert after.source == "free" and "cannot be reached" in after.alert
