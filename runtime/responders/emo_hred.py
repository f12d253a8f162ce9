"""The default responder: Emo-HRED writes the replies."""

from functools import lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np
from pydantic import Field
from threadpoolctl import threadpool_limits

from aizuchi.models.emo_hred.fit import load_fit
from aizuchi.models.emo_hred.generation import Context, Encoded, Generator
from aizuchi.models.emo_hred.search import likeliest
from aizuchi.models.emo_hred.storage import SHIPPED, load_weights
from aizuchi.models.sentence_encoder import sentence_encoder
from aizuchi.runtime.responders.choosing import Chooser
from aizuchi.runtime.responders.interface import Reply, Request
from aizuchi.runtime.responders.judging import Occasion
from aizuchi.runtime.responders.length import words_wanted
from aizuchi.runtime.responders.set_replies import compose
from aizuchi.runtime.responders.wording import load_wording
from aizuchi.runtime.settings import Settings

CONTEXT_TURNS = 3
"""The network reads the person's last two turns and the robot's between them, so time does not grow with a visit."""
MAX_CHARACTERS = 600
"""Of a longer turn, the end is answered."""


class EmoHredSettings(Settings):
    weights: Path | None = Field(
        None, description="A folder that `aizuchi train emo-hred` wrote. Default: the shipped weights."
    )
    choose: bool = Field(
        True,
        description="Draw many replies and choose one. False is plain decoding, with no filter: not for the public.",
    )


class EmoHredResponder:
    def __init__(self, settings: EmoHredSettings, language: Path) -> None:
        # The products are too small to gain from threads, and BLAS's would spin on the core that audio needs.
        threadpool_limits(1, "blas")
        folder = (settings.weights or SHIPPED).expanduser()
        self._generator = Generator(load_weights(folder))
        self._encoder = sentence_encoder() if self._generator.sizes.meaning else None
        self._wording = load_wording(language)
        self._chooser = Chooser(self._generator, load_fit(folder), self._wording) if settings.choose else None
        self._encoded = lru_cache(maxsize=16)(self._encode)

    def respond(self, request: Request) -> Reply:
        if request.cue != "turn":
            return Reply("")
        context = self._context(request)
        if self._chooser is None:
            text = self._generator.vocabulary.decode(likeliest(self._generator, context))
            return Reply(text, source="emo_hred", emotion=context.emotion)
        random = np.random.default_rng([request.seed % 2**64, crc32(request.heard.encode(errors="replace"))])
        earlier = [
            turn.text[-MAX_CHARACTERS:] for turn in request.history[1 - CONTEXT_TURNS :] if turn.speaker == "person"
        ]
        said = [turn.text for turn in request.history if turn.speaker == "robot"]
        occasion = Occasion(request.heard[-MAX_CHARACTERS:], " ".join(earlier), said, words_wanted(request))
        stock = self._wording.set_reply(occasion.heard)
        writable = not stock and any(map(str.isalnum, occasion.heard))
        if writable and (text := self._chooser.choose(context, occasion, random)):
            return Reply(text, source="emo_hred", emotion=context.emotion)
        text = compose(stock or self._wording.fallback, occasion.words_wanted, said, random)
        return Reply(text, source="stock", emotion=context.emotion)

    def emotion(self, request: Request) -> tuple[float, float]:
        """The emotion encoder's valence and arousal after `request.heard`, each from -1 to 1."""
        return self._context(request).emotion or (0.0, 0.0)

    def _context(self, request: Request) -> Context:
        turns = list(request.history[1 - CONTEXT_TURNS :])
        # In training the person always speaks first.
        texts = [turn.text for turn in turns] if [turn.speaker for turn in turns] == ["person", "robot"] else []
        return self._generator.context([self._encoded(text[-MAX_CHARACTERS:]) for text in (*texts, request.heard)])

    def _encode(self, text: str) -> Encoded:
        meaning = self._encoder.encode(text) if self._encoder else None
        return self._generator.encode(self._generator.vocabulary.encode(text), meaning)
