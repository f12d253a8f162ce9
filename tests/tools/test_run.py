"""`aizuchi run` and `aizuchi doctor` as processes, on a private PulseAudio server."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from queue import Queue
from threading import Thread

import pytest
import soundfile

from aizuchi.models.audio import RATE

AIZUCHI = [sys.executable, "-m", "aizuchi.tools.cli.main"]
FIXED = ["--robot", "speaker", "--set", "responder.kind=fixed", "--set", "responder.text=Noted."]
PATIENCE_S = 90


class SoundServer:
    """What is played into `person` reaches the microphone. With `echo`, so does the robot."""

    def __init__(self, folder):
        self.folder, self.process = folder, None
        self.env = os.environ | {"PULSE_SERVER": f"unix:{folder}/socket"}

    def start(self, echo=False):
        modules = [
            f"module-native-protocol-unix auth-anonymous=1 socket={self.folder}/socket",
            "module-null-sink sink_name=person norewinds=1",
            "module-null-sink sink_name=loudspeaker norewinds=1",
        ]
        defaults = f"set-default-sink {'person' if echo else 'loudspeaker'}\nset-default-source person.monitor\n"
        (self.folder / "server.pa").write_text("".join(f"load-module {module}\n" for module in modules) + defaults)
        command = ["pulseaudio", "-nF", self.folder / "server.pa", "--exit-idle-time=-1", "--use-pid-file=no"]
        private = self.env | {"HOME": str(self.folder), "XDG_RUNTIME_DIR": str(self.folder)}
        self.process = subprocess.Popen(command, env=private, stderr=subprocess.DEVNULL)
        for _ in range(100):
            if not subprocess.run(["pactl", "info"], env=private, capture_output=True).returncode:
                return
            time.sleep(0.1)
        pytest.fail("PulseAudio did not start")

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def say(self, samples):
        soundfile.write(self.folder / "turn.wav", samples, RATE)
        subprocess.run(["paplay", "-d", "person", self.folder / "turn.wav"], env=self.env, check=True)


@pytest.fixture
def server(tmp_path_factory):
    if not shutil.which("pulseaudio"):
        pytest.skip("PulseAudio is not installed")
    server = SoundServer(tmp_path_factory.mktemp("pa"))
    yield server
    server.stop()


@contextmanager
def running(env, *arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*AIZUCHI, "run", *arguments], env=env, text=True, **pipes) as process:
        lines, seen = Queue(), []
        Thread(target=lambda: [*map(lines.put, process.stdout), lines.put(None)], daemon=True).start()

        def expect(text):
            while text not in (line := lines.get(timeout=PATIENCE_S) or pytest.fail(f"It ended: {seen}")):
                seen.append(line)
            return line

        try:
            yield process, expect
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE_S) == 0
            assert "Traceback" not in "".join([*seen, *iter(lines.get, None)])
        finally:
            process.kill()


def test_a_spoken_turn_is_answered_before_and_after_the_sound_server_restarts(server, visitor_says):
    server.start()
    with running(server.env, *FIXED) as (_, expect):
        expect("Listening. Speak")
        server.say(visitor_says("Please bring the blue umbrella with you."))
        assert "umbrella" in expect("person")
        expect("Noted.")
        server.stop()
        expect("FAULT   microphone")
        server.start()
        expect("OK      loudspeaker")
        server.say(visitor_says("Nobody told me about the meeting on Friday."))
        assert "meeting" in expect("person")
        expect("Noted.")


def test_with_no_microphone_it_says_so_and_takes_typed_turns(tmp_path):
    (tmp_path / "pyaudio.py").write_text("raise ImportError")
    with running(os.environ | {"PYTHONPATH": str(tmp_path)}, *FIXED) as (process, expect):
        assert "no microphone" in expect("Listening")
        print("the train was late", file=process.stdin, flush=True)
        expect("person  the train was late")
        expect("Noted.")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "status", "wanted"),
    [([], 0, "by ear"), (["--set", "audio.input=nonesuch"], 1, "No microphone is called 'nonesuch'")],
)
def test_doctor(server, arguments, status, wanted):
    server.start(echo=True)
    with subprocess.Popen(["pacat", "-d", "person", "--volume=6000", "/dev/urandom"], env=server.env) as room:
        done = subprocess.run([*AIZUCHI, "doctor", *arguments], env=server.env, capture_output=True, text=True)
        room.kill()
    assert done.returncode == status and wanted in done.stdout, done.stdout + done.stderr
