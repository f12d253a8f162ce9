"""Made-up recordings, written by the real writer: tones for voices, and the same exchange every ten seconds."""

import numpy as np

from aizuchi.runtime.recording import RecordingWriter

RATE = 16_000
EXCHANGE_S = 10


def tone(hertz, seconds, level=0.3, rate=RATE):
    return (level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)).astype(np.float32)


def exchange(number, said, pause_ms):
    at = number * EXCHANGE_S
    answer = at + 4 + pause_ms / 1000
    clause = {"type": "clause", "filler": False, "filler_position": True}
    events = [
        {"type": "speech", "start": at + 1, "end": at + 2},
        {"type": "backchannel", "text": "Mm-hm.", "start": at + 2.2, "end": at + 2.5},
        {"type": "speech", "start": at + 3, "end": at + 4},
        {"type": "latency", "stage": "recognise", "ms": 120, "t": at + 4.2},
        {"type": "turn", "number": number + 1, "text": said, "start": at + 1, "end": at + 4},
        {"type": "pause", "wanted_ms": pause_ms - 5, "extra_ms": 0, "kept_ms": pause_ms, "t": answer},
        {"type": "emotion", "valence": 0.5, "arousal": -0.2, "t": answer},
        clause | {"text": "Um,", "filler": True, "filler_position": False, "start": answer, "end": answer + 0.5},
        clause | {"text": "I see.", "start": answer + 0.5, "end": answer + 1},
        clause | {"text": "Go on.", "start": answer + 1, "end": answer + 1.7},
        {"type": "reply_end", "text": "Um, I see. Go on.", "interrupted": False, "t": answer + 1.7},
    ]
    return [{"t": event.get("end"), **event} for event in events]


def write_visit(folder, exchanges=2, said="Hello there", pause_ms=900, extra=()):
    writer = RecordingWriter(folder, 0.0)
    writer.write([{"t": 0, "type": "session", "format": 1, "version": "0", "config": {}, "seed": 7, "weights": {}}], [])
    for number in range(exchanges):
        events = exchange(number, said, pause_ms)
        voices = np.zeros((2, EXCHANGE_S * RATE), np.float32)
        for event in events:
            if (channel := {"speech": 0, "clause": 1, "backchannel": 1}.get(event["type"])) is not None:
                sound = tone(200 + 130 * channel, event["end"] - event["start"])
                voices[channel, round(event["start"] % EXCHANGE_S * RATE) :][: len(sound)] = sound
        writer.write(events, [tuple(voices)])
    writer.write(list(extra), [])
    writer.close()
    return folder
