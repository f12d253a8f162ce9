"""How far the android's lips are from its sound, by eye and ear: python tests/measure_lips.py [device|browser]

A real `aizuchi run` answers typed turns, with Chromium on a private Xvfb screen and sound on a private PulseAudio
server. The mouth's dark pixels and the loudspeaker's level are read on one clock, and each reply gives the lag at which
the two agree best. Needs Debian's chromium, xvfb, pulseaudio, pulseaudio-utils and libasound2-plugins.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from threading import Thread

import chromium
import numpy as np

REPLY = "Perhaps a map of the park, or a tall cup of water, would help a bit."
REPLIES, REPLY_S = 8, 6
WIDTH, HEIGHT, RATE, STEP_S = 1280, 720, 16_000, 0.005
THROAT_GREEN = 0x24
SINKS = ["module-null-sink sink_name=loudspeaker", "module-null-sink sink_name=microphone"]


def start(stack, command, **options):
    process = stack.enter_context(subprocess.Popen(command, stdin=subprocess.DEVNULL, **options))
    stack.callback(process.terminate)
    return process


def start_screen_and_sound(stack, folder):
    screen = ["Xvfb", "-displayfd", "1", "-fbdir", folder, "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-nolisten", "tcp"]
    display = start(stack, screen, stdout=subprocess.PIPE, text=True).stdout.readline().strip()
    os.environ.update(DISPLAY=f":{display}", PULSE_SERVER=f"unix:{folder}/socket", PYTHONUNBUFFERED="1")
    os.environ.update(PULSE_SINK="loudspeaker", PULSE_SOURCE="microphone.monitor")
    modules = [*SINKS, f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1"]
    sound = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", *(f"--load={name}" for name in modules)]
    start(stack, sound, env=os.environ | {"HOME": folder, "XDG_RUNTIME_DIR": folder}, stderr=subprocess.DEVNULL)
    time.sleep(2)
    subprocess.run(["pactl", "info"], stdout=subprocess.DEVNULL, check=True)
    pixels = np.memmap(Path(folder) / "Xvfb_screen0", np.uint8, "r")
    return pixels[-WIDTH * HEIGHT * 4 :].reshape(HEIGHT, WIDTH, 4)


def start_session(stack, microphone):
    settings = ["responder.kind=fixed", f"responder.text={REPLY}", f"robot.options.microphone={microphone}"]
    settings += ["controls.filler=0", "controls.switching_pause=0"]
    command = [Path(sys.executable).with_name("aizuchi"), "run", "--no-browser", *(f"--set={one}" for one in settings)]
    output = start(stack, command, stdout=subprocess.PIPE, text=True).stdout
    return next(line.split()[1] for line in output if line.startswith("Android:"))


def tape(stack, levels):
    record = ["parec", "--raw", "--format=float32le", f"--rate={RATE}", "--channels=1", "--latency-msec=5"]
    sound = start(stack, [*record, "-d", "loudspeaker.monitor"], stdout=subprocess.PIPE).stdout

    def read():
        while not sound.closed and (block := sound.read(round(RATE * STEP_S) * 4)):
            levels.append((time.monotonic(), np.frombuffer(block, np.float32).std()))

    Thread(target=read, daemon=True).start()


def lag_ms(darkness, levels):
    """Positive when the lips are late. Blocks of sound can only arrive late, so the earliest sets their clock."""
    (seen_at, dark), (arrived, level) = np.array(darkness).T, np.array(levels).T
    heard_at = np.arange(len(level)) * STEP_S
    heard_at += (arrived - heard_at).min() - STEP_S / 2
    lags = np.arange(-0.3, 0.3, STEP_S)
    agreement = [np.corrcoef(np.interp(heard_at + lag, seen_at, dark), level)[0, 1] for lag in lags]
    return round(lags[np.argmax(agreement)] * 1000), round(max(agreement), 2)


async def measure(url, pixels, levels, folder):
    async with chromium.launch(
        f"{folder}/silence.wav", headless=False, ignore_default_args=["--mute-audio"]
    ) as browser:
        page = await browser.new_page(no_viewport=True)
        await page.goto(url)
        await page.click("#typed")
        await asyncio.sleep(5)
        x, y, width, height = map(round, (await page.locator("#mouth").bounding_box()).values())
        left, top = await page.evaluate("() => [screenX, screenY + outerHeight - innerHeight]")
        green = pixels[top + y :, left + x :, 1][:height, :width]
        for _ in range(REPLIES):
            await page.fill("#typed", "Hello")
            await page.press("#typed", "Enter")
            darkness, first, until = [], len(levels), time.monotonic() + REPLY_S
            while time.monotonic() < until:
                darkness.append((time.monotonic(), np.count_nonzero(green == THROAT_GREEN)))
                await asyncio.sleep(STEP_S)
            print("lips late by {} ms (correlation {})".format(*lag_ms(darkness, levels[first:])), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as running:
        screen_pixels, sound_levels = start_screen_and_sound(running, scratch), []
        tape(running, sound_levels)
        address = start_session(running, (sys.argv[1:] or ["device"])[0])
        asyncio.run(measure(address, screen_pixels, sound_levels, scratch))
