"""The pytest plug-in. It is loaded into every pytest run, so it imports the runtime only when its fixture is used."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from aizuchi.tools.testing.conversation import Conversation


@pytest.fixture
def conversation(monkeypatch: pytest.MonkeyPatch) -> Iterator[Callable[..., "Conversation"]]:
    """Starts a `Conversation` in virtual time. With `meaning=True` it downloads the real sentence encoder."""
    from aizuchi.models import sentence_encoder
    from aizuchi.tools.testing.conversation import Conversation
    from aizuchi.tools.testing.stand_ins import StandInEncoder

    real = sentence_encoder._shared
    with ExitStack() as started:

        def start(*arguments: Any, meaning: bool = False, **options: Any) -> Conversation:
            monkeypatch.setattr(sentence_encoder, "_shared", real if meaning else lambda source: StandInEncoder())
            talk = Conversation(*arguments, **options)
            started.callback(talk.close)
            return talk

        yield start
