"""One streamed answer from an OpenAI-compatible endpoint, read on its own thread so that waiting can be cut short."""

import json
import time
from collections.abc import Callable, Iterator, Mapping
from http.client import HTTPException, HTTPResponse
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

MAX_STREAM_BYTES = 2_000_000
POLL_S = 0.02
HINTS = {
    401: "check the key",
    403: "check the key",
    404: "check responder.llm.url and responder.llm.model",
    429: "check the quota",
}


class LlmFailure(Exception):
    """The message is safe to record. It quotes nothing that the server sent, since servers echo keys."""


class ChatStream:
    def __init__(self, url: str, key: str, body: Mapping[str, Any], timeout_s: float) -> None:
        headers = {"Content-Type": "application/json", "User-Agent": "aizuchi"}
        request = Request(url, json.dumps({**body, "stream": True}).encode(), headers)
        if key:
            request.add_unredirected_header("Authorization", f"Bearer {key}")
        self._pieces: SimpleQueue[str | LlmFailure | None] = SimpleQueue()
        self._closed = Event()
        self.cut_off = False
        """Whether the text ended at the limit of tokens."""
        Thread(target=self._run, args=(request, timeout_s), name="llm", daemon=True).start()

    def read(self, deadline: float, stale: Callable[[], bool]) -> str | None:
        """The next piece of text, or None at the end. `deadline` is on `time.monotonic`."""
        while not stale() and (time.monotonic() < deadline or not self._pieces.empty()):
            try:
                piece = self._pieces.get(timeout=POLL_S)
            except Empty:
                continue
            if isinstance(piece, LlmFailure):
                raise piece
            return piece
        raise LlmFailure("is late; raise responder.llm.timeout_s or use a smaller model")

    def close(self) -> None:
        """Hangs up at the next piece, which tells the server to stop writing."""
        self._closed.set()

    def _run(self, request: Request, timeout_s: float) -> None:
        try:
            with urlopen(request, timeout=timeout_s) as response:
                for piece in self._contents(response):
                    self._pieces.put(piece)
            self._pieces.put(None)
        except HTTPError as error:
            error.close()
            self._pieces.put(LlmFailure(f"answered HTTP {error.code}; {HINTS.get(error.code, 'see its log')}"))
        except (OSError, HTTPException):
            self._pieces.put(LlmFailure("cannot be reached; check responder.llm.url and that the server runs"))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self._pieces.put(LlmFailure("did not send a chat stream; check responder.llm.url"))

    def _contents(self, response: HTTPResponse) -> Iterator[str]:
        left = MAX_STREAM_BYTES
        while not self._closed.is_set():
            line = response.readline(left)
            if not line:
                raise ValueError("the stream broke off, or passed its limit")
            left -= len(line)
            field, _, data = line.partition(b":")
            if field != b"data":
                continue
            if data.strip() == b"[DONE]":
                return
            for choice in json.loads(data)["choices"][:1]:
                yield "" + (choice.get("delta", {}).get("content") or "")
                if reason := choice.get("finish_reason"):
                    self.cut_off = reason == "length"
                    return
