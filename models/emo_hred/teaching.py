"""Fine-tunes the teacher on a corpus, then notes what it expects at each of that corpus's words."""

import math
import time
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from rich.console import Console
from torch import Tensor
from torch.nn import functional

from aizuchi.models.archive import read_archive, write_archive
from aizuchi.models.emo_hred.corpus import Hints, read_training_split
from aizuchi.models.emo_hred.hints import HINT, save_hints
from aizuchi.models.emo_hred.network import check_device
from aizuchi.models.emo_hred.runs import Run
from aizuchi.models.emo_hred.storage import load_weights
from aizuchi.models.emo_hred.teacher import Lesson, Teacher

CHECKPOINT_FORMAT = "emo-hred teacher checkpoint 1"
CHECKPOINT_EVERY_S = 180
BATCH_TOKENS = 1300
RATE = 0.003
"""As a share of each matrix's spread."""
BIAS_RATE = 0.01
WARM_UP_STEPS = 10
HINTS_A_WORD = 48
_REPORT_EVERY = 20


def make_hints(
    path: Path, words_of: Path, source: str, share: float, folder: Path, device: str = "cpu", bfloat16: bool = False
) -> None:
    """Tune the teacher `source` on a share of the dialogues, and leave its hints for all of them in `folder`."""
    check_device(device)
    vocabulary, dialogues = load_weights(words_of).vocabulary, read_training_split(path)
    teacher = Teacher(source, vocabulary).to(device)
    run = Run(folder, {"words_of": words_of, "teacher": source, "share": share}, [path])
    teaching, lessons = Teaching(teacher, run.checkpoint, bfloat16), list(map(teacher.lesson, dialogues))
    teaching.tune([lesson for lesson in lessons if lesson.words], share)
    save_hints(folder, dialogues, vocabulary, teaching.hints(lessons))
    run.finish(dialogues=len(dialogues))


class Teaching:
    def __init__(self, teacher: Teacher, checkpoint: Path, bfloat16: bool) -> None:
        self.teacher, self.checkpoint = teacher, checkpoint
        self._precision = torch.autocast(teacher.embedding.device.type, torch.bfloat16, bfloat16)
        self._console = Console(stderr=True)

    def tune(self, lessons: Sequence[Lesson], share: float) -> None:
        """One pass over a share of the lessons, so that none is learnt by heart. A resumed run restarts Adam."""
        groups = _batches(lessons)
        chosen = np.random.default_rng(0).permutation(len(groups))[: math.ceil(share * len(groups))]
        learning = {name: value for name, value in self.teacher.named_parameters() if value.requires_grad}
        rates = [BIAS_RATE if name == "word_bias" else RATE * value.std().item() for name, value in learning.items()]
        optimiser = torch.optim.Adam([{"params": [each]} for each in learning.values()], betas=(0.9, 0.98), fused=True)
        done, saved_at, costs = self._restore(), time.monotonic(), []
        for step in range(done, len(chosen)):
            batch = [lessons[index] for index in groups[chosen[step]]]
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * min((step - done + 1) / WARM_UP_STEPS, 1 - step / len(chosen))
            with self._precision:
                logits = self.teacher(batch)
            cost = functional.cross_entropy(logits, _said(batch, logits))
            torch.autograd.backward(cost)
            torch.nn.utils.clip_grad_norm_(learning.values(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            costs.append(cost.item())
            if len(costs) == _REPORT_EVERY:
                self._console.print(f"Tuning step {step + 1} of {len(chosen)}: perplexity {np.exp(np.mean(costs)):.1f}")
                costs.clear()
            if time.monotonic() - saved_at > CHECKPOINT_EVERY_S or step + 1 == len(chosen):
                arrays = {name: value.detach().cpu().numpy() for name, value in learning.items()}
                write_archive(self.checkpoint, CHECKPOINT_FORMAT, {"step": step + 1}, arrays)
                saved_at = time.monotonic()

    @torch.no_grad()
    def hints(self, lessons: Sequence[Lesson]) -> list[Hints]:
        torch.manual_seed(0)
        groups, made = _batches(lessons), dict[int, Hints]()
        with self._precision:  # Entered once, so that the weights are halved once.
            for count, group in enumerate(groups, 1):
                rows = _draw_hints(self.teacher([lessons[index] for index in group]).softmax(dim=1))
                made |= dict(
                    zip(group, np.split(rows, np.cumsum([len(lessons[i].words) for i in group])), strict=False)
                )
                if count % (5 * _REPORT_EVERY) == 0:
                    self._console.print(f"Hinting step {count} of {len(groups)}")
        return [made[index] for index in range(len(lessons))]

    def _restore(self) -> int:
        if not self.checkpoint.exists():
            return 0
        header, arrays = read_archive(self.checkpoint, CHECKPOINT_FORMAT)
        self.teacher.load_state_dict({name: torch.from_numpy(array) for name, array in arrays.items()}, strict=False)
        return int(header["step"])


def _said(batch: Sequence[Lesson], like: Tensor) -> Tensor:
    return torch.tensor([word for lesson in batch for word in lesson.words], device=like.device)


def _draw_hints(chances: Tensor) -> Hints:
    """Priority sampling (Duffield et al. 2007): the likely words and a few of the rest, weighted to stand for all."""
    priorities, words = (chances / (1 - torch.rand_like(chances))).topk(min(HINTS_A_WORD + 1, chances.shape[1]))
    weights = chances.gather(1, words[:, :-1]).maximum(priorities[:, -1:])
    hints = np.zeros(weights.shape, HINT)
    hints["word"], hints["chance"] = words[:, :-1].cpu(), (weights / weights.sum(dim=1, keepdim=True)).cpu()
    return hints


def _batches(lessons: Sequence[Lesson]) -> list[list[int]]:
    """The numbers of lessons of like length, so that little is padded."""
    lengths = np.array([len(lesson.tokens) for lesson in lessons])
    order = np.argsort(lengths, kind="stable")
    numbers = dict(zip(order.tolist(), np.cumsum(lengths[order]) // BATCH_TOKENS, strict=True))
    return [list(group) for _, group in groupby(numbers, numbers.get)]
