"""The report of an hour: python tests/measure_report.py RECORDING

The recording is repeated to fill an hour. `aizuchi report` is timed on it, and its page is scrolled in Chromium.
"""

import asyncio
import json
import math
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chromium
import numpy as np
import soundfile

from aizuchi.runtime.recording import AUDIO, EVENTS, TIMES, read_events

FRAMES = 200
SCROLL = """async ([frames, timeline]) => {
  const times = [];
  for (let frame = 0; frame < frames; frame++) {
    timeline ? (reel.scrollLeft += 40) : scrollBy(0, 40);
    times.push(await new Promise(requestAnimationFrame));
  }
  return times;
}"""


def repeat_for_an_hour(recording, folder):
    sound, rate = soundfile.read(recording / AUDIO, dtype="int16")
    events, seconds = read_events(recording), len(sound) / rate
    with soundfile.SoundFile(folder / AUDIO, "w", rate, 2) as audio, (folder / EVENTS).open("w") as lines:
        for repeat in range(math.ceil(3600 / seconds)):
            audio.write(sound)
            for event in events:
                moved = {key: event[key] + repeat * seconds for key in TIMES if key in event}
                moved |= {"number": event["number"] + repeat * len(events)} if "number" in event else {}
                print(json.dumps(event | moved), file=lines)


async def scroll(path):
    async with chromium.launch() as browser:
        page = await browser.new_page(viewport={"width": 1366, "height": 768})
        began = time.monotonic()
        await page.goto(path.as_uri())
        print(f"opened in {time.monotonic() - began:.1f} s")
        await asyncio.sleep(2)
        for name in ("timeline", "transcript"):
            gaps = np.diff(await page.evaluate(SCROLL, [FRAMES, name == "timeline"]))
            print(f"{name}: a frame every {np.median(gaps):.0f} ms, 95% within {np.quantile(gaps, 0.95):.0f} ms")
        await page.click("#overview")
        began = time.monotonic()
        await page.click("#play")
        await page.wait_for_function("() => audio.played.length && !audio.seeking && audio.currentTime > 1500")
        print(f"played from the middle in {time.monotonic() - began:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        repeat_for_an_hour(Path(sys.argv[1]), Path(scratch))
        start = time.monotonic()
        subprocess.run([Path(sys.executable).with_name("aizuchi"), "report", scratch], check=True)
        used, report = resource.getrusage(resource.RUSAGE_CHILDREN), Path(scratch) / "report.html"
        print(f"made in {time.monotonic() - start:.1f} s ({used.ru_utime + used.ru_stime:.1f} s of CPU)")
        print(f"{used.ru_maxrss / 1000:.0f} MB of memory, a page of {report.stat().st_size / 1e6:.0f} MB")
        asyncio.run(scroll(report))
