"""Plays a file to a session in virtual time, and records the conversation that follows."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

import numpy as np

from aizuchi.models.audio import FRAME, FRAME_S, Samples, stream_audio
from aizuchi.models.errors import UserError
from aizuchi.runtime.recording import AUDIO, Event, RecordingWriter
from aizuchi.runtime.timeline import SILENCE
from aizuchi.runtime.virtual import VirtualSession

WRITE_FRAMES = 500
SETTLE_S, LONGEST_ENDING_S = 0.5, 300


def person_frames(path: Path, channel: int = 1) -> Iterator[Samples]:
    """One channel of an audio file or a recording, counted from 1. A bad file is refused at once."""
    blocks = stream_audio(path / AUDIO if path.is_dir() else path)
    first = next(blocks)
    if not 1 <= channel <= first.shape[1]:
        raise UserError(f"{path} has no channel {channel}. Give --channel from 1 to {first.shape[1]}.")
    return _in_frames(block[:, channel - 1] for block in chain([first], blocks))


def replay(session: VirtualSession, frames: Iterable[Samples], out: Path) -> None:
    events: list[Event] = [session.header()]
    sound: list[tuple[Samples, Samples]] = []
    session.observe(lambda event: None if event["type"] == "tick" else events.append(event))
    with closing(RecordingWriter(out, 0.0)) as writer:
        session.start()
        for frame in chain(frames, _until_answered(session)):
            sound.append((frame, session.hear(frame)))
            if len(sound) == WRITE_FRAMES:
                writer.write(events, sound)
                events.clear()
                sound.clear()
        session.close()
        writer.write(events, sound)


def _in_frames(blocks: Iterable[Samples]) -> Iterator[Samples]:
    pending = SILENCE[:0]
    for block in blocks:
        pending = np.concatenate([pending, block])
        whole = len(pending) // FRAME * FRAME
        yield from pending[:whole].reshape(-1, FRAME)
        pending = pending[whole:]
    if len(pending):
        yield np.pad(pending, (0, FRAME - len(pending)))


def _until_answered(session: VirtualSession) -> Iterator[Samples]:
    give_up, waiting_s = session.now + LONGEST_ENDING_S, 0.0
    while waiting_s < SETTLE_S and session.now < give_up:
        yield SILENCE
        waiting_s = waiting_s + FRAME_S if session.waiting else 0.0
