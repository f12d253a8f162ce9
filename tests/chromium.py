"""Starts the Chromium that is on PATH, with a file for a microphone and no use of the network."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

PROGRAM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@asynccontextmanager
async def launch(microphone=None, **options):
    fake = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    fake.append(f"--use-file-for-fake-audio-capture={microphone}%noloop")
    async with async_playwright() as playwright:
        flags = FLAGS + (fake if microphone else [])
        browser = await playwright.chromium.launch(executable_path=PROGRAM, args=flags, **options)
        yield browser
        await browser.close()
