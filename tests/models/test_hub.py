"""Downloads, from a hub of the test's own on loopback."""

import hashlib
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

MODEL = bytes(range(256)) * 100
FETCH = """
from aizuchi.models.errors import UserError
from aizuchi.models.hub import fetch
try:
    print(fetch("maker/model", "model.onnx").stat().st_size)
except UserError as error:
    print(error)
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests += 1
        self.send_response(200)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", f'"{hashlib.sha256(MODEL).hexdigest()}"')
        self.send_header("Content-Length", str(len(MODEL)))
        self.end_headers()

    def do_GET(self):
        sent = MODEL[: self.server.gives]
        self.send_response(200)
        self.end_headers()
        self.wfile.write(sent)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.gives = 0, len(MODEL)
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_a_download_cut_short_is_made_again_and_then_the_network_is_left_alone(hub, tmp_path):
    env = {
        name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy") and "HF_" not in name
    }
    env |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path)}

    def fetch():
        return subprocess.run([sys.executable, "-c", FETCH], env=env, capture_output=True, text=True).stdout.strip()

    hub.gives = 1000
    assert fetch().startswith("Cannot download model.onnx of maker/model")
    hub.gives = len(MODEL)
    assert fetch() == str(len(MODEL))
    requests = hub.requests
    assert fetch() == str(len(MODEL)) and hub.requests == requests
