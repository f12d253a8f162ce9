import numpy as np
import pytest

from aizuchi.models.audio import RATE
from aizuchi.models.errors import UserError
from aizuchi.runtime.devices import Device, NoDevice, SoundCard, find_device
from aizuchi.runtime.speaking.playlist import Playlist
from aizuchi.runtime.speaking.sound import Sound
from aizuchi.runtime.timeline import Timeline

DEVICES = [
    {"index": index, "name": name, "maxInputChannels": ins, "maxOutputChannels": outs, "defaultSampleRate": 48000.0}
    for index, (name, ins, outs) in enumerate([("HDMI", 0, 8), ("USB Mic", 2, 0), ("USB Mic Array", 6, 2)])
]


@pytest.mark.parametrize(("name", "index"), [("", 2), ("usb mic", 1), ("ARRAY", 2)])
def test_a_device_is_found_by_part_of_its_name(name, index):
    assert find_device(DEVICES, 2, "input", name).index == index


@pytest.mark.parametrize(
    ("name", "message"), [("usb", "More than one microphone"), ("hdmi", "No microphone.*'USB Mic'")]
)
def test_a_wrong_name_lists_the_right_ones(name, message):
    with pytest.raises(UserError, match=message):
        find_device(DEVICES, 2, "input", name)


def test_no_device_at_all_is_told_apart():
    with pytest.raises(NoDevice):
        find_device(DEVICES[:1], -1, "input", "")


@pytest.mark.parametrize("drift", [-5e-4, 5e-4])
async def test_drifting_clocks_neither_move_a_start_nor_tear_a_sound(drift, monkeypatch):
    """Ten minutes in which the loudspeaker's clock gains or loses 300 ms on the microphone's."""
    timeline, playlist = Timeline(), Playlist()
    card = SoundCard({"output": ""}, timeline, playlist)
    card.devices["output"] = Device(0, "", RATE, 1)
    ramp = Sound("a", np.linspace(0.1, 0.9, RATE, dtype=np.float32), RATE, (1.0,))
    playlist.place(1, ramp, 595.0, 1.0)
    times, blocks = np.arange(6000) * 0.1 * (1 + drift), []
    for now in times:
        monkeypatch.setattr(timeline, "now", lambda now=now: now)
        blocks.append(card._play(None, RATE // 10, {"output_buffer_dac_time": 0.0, "current_time": 0.0}, 0)[0])
    played = np.frombuffer(b"".join(blocks), np.float32)
    first = played.nonzero()[0][0]
    assert first / RATE * (1 + drift) == pytest.approx(595.0, abs=0.004)
    assert np.array_equal(played[first : first + RATE - 200], ramp.samples[:-200])


async def test_the_timeline_follows_a_drifting_microphone_and_ignores_late_blocks():
    timeline, random = Timeline(), np.random.default_rng(0)
    frames = timeline.frames()
    for block in range(1, 2001):
        timeline.push(np.zeros(441, np.float32), 44_100, 1000 + block * 0.01 * 1.001 + random.choice([0, 0.05]))
    for _ in range(1990):
        await anext(frames)
    assert timeline.origin == pytest.approx(1000 + 20 * 0.001, abs=0.004)
