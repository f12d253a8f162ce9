"""The paper's experiment (tables 1 and 5), repeated on held-out dialogues."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch

from aizuchi.models.emo_hred.corpus import Dialogue
from aizuchi.models.emo_hred.costs import perplexity
from aizuchi.models.emo_hred.examples import Example, listener_examples
from aizuchi.models.emo_hred.fit import load_fit
from aizuchi.models.emo_hred.generation import Generator
from aizuchi.models.emo_hred.labels import label
from aizuchi.models.emo_hred.network import arrays_of, network_from
from aizuchi.models.emo_hred.positive import positive_examples
from aizuchi.models.emo_hred.search import likeliest
from aizuchi.models.emo_hred.storage import SIZES, Voice, Weights
from aizuchi.models.emo_hred.training import Schedule, Trainer
from aizuchi.models.emo_hred.wording import Wording
from aizuchi.models.errors import UserError

MAX_DIALOGUES = 1600
"""Ten sixteenths of them give about the 2,000 replies that the paper fine-tuned on."""
SPOKEN_REPLIES = 100
TOP_WORDS = 10


@dataclass(frozen=True)
class SetUp:
    emotion: bool
    selective: bool
    positive: bool
    paper_perplexity: float
    paper_words: str = ""
    """Only the selective models are in table 5."""


SET_UPS = (
    SetUp(False, False, False, 185.66),
    SetUp(False, False, True, 121.44),
    SetUp(False, True, False, 151.77, "tell well like good think make else go get know"),
    SetUp(False, True, True, 100.94, "tell good think nice well sensible see meet know really"),
    SetUp(True, True, False, 69.66, "aha deal things good go yes know away people sure"),
    SetUp(True, True, True, 51.34, "good tell aha hear glad well happy makes yes fun"),
)


@dataclass(frozen=True)
class Outcome:
    set_up: SetUp
    perplexity: float
    words: list[str]


def listener_perplexity(weights: Weights, dialogues: Sequence[Dialogue], device: str, cache: Path | None) -> float:
    """Of the listeners' own replies, each given the turns before it."""
    if weights.sizes.meaning:
        label(dialogues, cache, feelings=False)
    examples = listener_examples(dialogues, weights.vocabulary)
    if not examples:
        raise UserError("No held-out reply can be scored. Add dialogues whose replies are short sentences.")
    return perplexity(network_from(weights).to(device), examples)


def repeat_experiment(
    start: Weights, dialogues: Sequence[Dialogue], wording: Wording, device: str, cache: Path | None
) -> Iterator[Outcome]:
    """Fine-tune `start`, less any emotion encoder, in each of the paper's ways, and test on the positive set."""
    dialogues = dialogues[:: max(1, len(dialogues) // MAX_DIALOGUES)][:MAX_DIALOGUES]
    label(dialogues, cache)
    cuts = len(dialogues) * 10 // 16, len(dialogues) * 11 // 16
    parts = dialogues[: cuts[0]], dialogues[cuts[0] : cuts[1]], dialogues[cuts[1] :]
    plain = [listener_examples(part, start.vocabulary) for part in parts]
    positive = [_in_one_voice(positive_examples(part, start.vocabulary, wording, load_fit())) for part in parts]
    if not all(plain + positive):
        raise UserError("The tables need more held-out dialogues: a few dozen at least. Or add --no-tables.")
    start = replace(start, arrays={name: array for name, array in start.arrays.items() if "emotion" not in name})
    for set_up in SET_UPS:
        taught, watched, _ = positive if set_up.positive else plain
        tuned = _fine_tune(start, set_up, taught, watched, device)
        words = _commonest_words(tuned, positive[2][:SPOKEN_REPLIES], wording) if set_up.paper_words else []
        yield Outcome(set_up, perplexity(network_from(tuned).to(device), positive[2]), words)


def _in_one_voice(examples: list[Example]) -> list[Example]:
    """The paper's decoder is not told which set a reply is from."""
    return [(*example[:-1], replace(example[-1], voice=Voice.LISTENER)) for example in examples]


def _fine_tune(start: Weights, set_up: SetUp, taught: list[Example], watched: list[Example], device: str) -> Weights:
    torch.manual_seed(0)
    sizes = replace(start.sizes, emotion=SIZES["shipped"].emotion * set_up.emotion)
    trainer = Trainer(network_from(start, sizes, dropout=0.2).to(device), Schedule(2, 0.0005, set_up.selective))
    kept = []
    trainer.run([(taught, 1.0)], watched, lambda best: kept.append(arrays_of(best)))
    return Weights(sizes, start.vocabulary, kept[-1], Voice.LISTENER)


def _commonest_words(weights: Weights, examples: list[Example], wording: Wording) -> list[str]:
    generator = Generator(weights)
    contexts = (
        generator.context([generator.encode(line.words, line.meaning) for line in example[:-1]]) for example in examples
    )
    words = (weights.vocabulary.words[word].lower() for context in contexts for word in likeliest(generator, context))
    counts = Counter(word for word in words if word.isalpha() and not wording.stop_words.fullmatch(word))
    return [word for word, _ in counts.most_common(TOP_WORDS)]
