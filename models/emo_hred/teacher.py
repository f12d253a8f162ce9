"""A pretrained Llama-style language model, made to predict whole words of Emo-HRED's vocabulary.

The transformers library would run it, but cannot be installed beside the tokenizers release that sessions need.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from aizuchi.models.emo_hred.corpus import Dialogue
from aizuchi.models.emo_hred.hints import MAX_TURNS
from aizuchi.models.emo_hred.vocabulary import END, MAX_WORDS, SPECIAL, UNKNOWN, Vocabulary, split_words
from aizuchi.models.errors import UserError
from aizuchi.models.hub import fetch

_BULLETS = "\n-", "\n*"
"""A dialogue is shown as a list, with a bullet for each speaker."""


@dataclass(frozen=True)
class Lesson:
    """A dialogue in the teacher's tokens."""

    tokens: list[int]
    places: list[int]
    """The tokens after which a word or a turn's end comes."""
    words: list[int]
    """What comes there, as Emo-HRED numbers it."""


class Teacher(nn.Module):
    def __init__(self, source: str, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = json.loads(fetch(source, "config.json").read_bytes())
        kind = [self.config.get(key) for key in ("model_type", "tie_word_embeddings", "rope_scaling")]
        if kind != ["llama", True, None]:
            raise UserError(f"{source} is not a Llama with tied embeddings and unscaled positions, as SmolLM2 is.")
        self._vocabulary, self._known = vocabulary, dict[str, list[int]]()
        self._tokenizer = Tokenizer.from_file(str(fetch(source, "tokenizer.json"))).compile()
        given = {name: value.float() for name, value in load_file(fetch(source, "model.safetensors")).items()}
        self.embedding = nn.Buffer(given["model.embed_tokens.weight"], persistent=False)
        self.layers = nn.ModuleList(_layer(given, index) for index in range(self.config["num_hidden_layers"]))
        # The lowest layers need no change, and leaving them saves their gradients.
        self.layers[: len(self.layers) // 3].requires_grad_(False)
        self.norm = nn.Parameter(given["model.norm.weight"])
        # A word starts out scored as its first token. Those that share one are told apart by rank, as Zipf has it.
        texts = ["\n" if number == END else _spaced(word) for number, word in enumerate(vocabulary.words)]
        firsts = np.array([self._tokens(text)[0] for text in texts])
        odds = 1 / np.arange(1.0, len(firsts) + 1)
        self.words = nn.Parameter(self.embedding[firsts])
        self.word_bias = nn.Parameter(torch.tensor(np.log(odds / np.bincount(firsts, odds)[firsts])).float())
        self.words.data[UNKNOWN] = self.words.data[len(SPECIAL) :].mean(dim=0)

    def lesson(self, dialogue: Dialogue) -> Lesson:
        """Of a turn too long to be learnt, it reads the end and predicts nothing."""
        lesson = Lesson([self.config["bos_token_id"]], [], [])
        for index, turn in enumerate(dialogue.turns[:MAX_TURNS]):
            lesson.tokens.extend(self._tokens(_BULLETS[index % 2]))
            numbers, places = self._vocabulary.encode(turn.text), [len(lesson.tokens) - 1]
            written = split_words(turn.text, self._vocabulary.spellings)
            for word, number in zip(written[-MAX_WORDS:], numbers[-MAX_WORDS:], strict=True):
                lesson.tokens.extend(self._tokens(_spaced(self._vocabulary.words[number] if number else word)))
                places.append(len(lesson.tokens) - 1)
            if len(numbers) <= MAX_WORDS:
                lesson.places.extend(places)
                lesson.words.extend([*numbers, END])
        return lesson

    def forward(self, lessons: Sequence[Lesson]) -> Tensor:
        """The logits at each of the lessons' places."""
        length, device = max(len(each.tokens) for each in lessons), self.embedding.device
        tokens = torch.tensor([each.tokens + [0] * (length - len(each.tokens)) for each in lessons], device=device)
        heads, shared = self.config["num_attention_heads"], self.config["num_key_value_heads"]
        half = self.config["hidden_size"] // heads // 2
        speeds = self.config["rope_theta"] ** -(torch.arange(half, device=device) / half)
        angles = (torch.arange(length, device=device)[:, None] * speeds).repeat(1, 2)[:, None]
        cosines, sines = angles.cos(), angles.sin() * torch.tensor([-1, 1], device=device).repeat_interleave(half)
        later = torch.full((length, length), -torch.inf, device=device).triu(1).repeat(heads // shared, 1)
        state = self.embedding[tokens]
        for layer in self.layers:
            weights = dict(layer.named_parameters())
            parts = functional.linear(self._unit(state), weights["look"])
            turned, values = torch.split(torch.unflatten(parts, 2, (-1, 2 * half)), [heads + shared, shared], dim=2)
            turned = torch.addcmul(turned * cosines.to(turned), turned.roll(half, 3), sines.to(turned))
            queries, keys = torch.split(turned.transpose(1, 2), [heads, shared], dim=1)
            # Written out, since on a CPU torch's own attention is several times slower for texts this short.
            scores = torch.unflatten(queries, 1, (shared, -1)).flatten(2, 3) @ keys.mT * (2 * half) ** -0.5
            seen = (scores + later.to(scores)).softmax(dim=3) @ values.transpose(1, 2)
            seen = seen.view(len(lessons), heads, length, -1).transpose(1, 2).flatten(2)
            state = state + functional.linear(seen, weights["seen"])
            gate, up = functional.linear(self._unit(state), weights["up"]).chunk(2, dim=2)
            state = state + functional.linear(functional.silu(gate) * up, weights["down"])
        rows = [index * length + place for index, each in enumerate(lessons) for place in each.places]
        last = self._unit(state.flatten(0, 1)[rows]) * self.norm
        # The embeddings share a large mean, which would leave half precision too few digits for their differences.
        return functional.linear(last, self.words - self.words.mean(dim=0)).float() + self.word_bias

    def _unit(self, state: Tensor) -> Tensor:
        return functional.rms_norm(state, state.shape[-1:], eps=self.config["rms_norm_eps"])

    def _tokens(self, text: str) -> list[int]:
        if text not in self._known:
            self._known[text] = list(self._tokenizer.encode(text).ids)
        return self._known[text]


def _spaced(word: str) -> str:
    return word if word in ".!?," else f" {word}"


def _layer(given: dict[str, Tensor], index: int) -> nn.ParameterDict:
    """Matrices that read the same input are joined, and take in the gains of the norm before them."""

    def joined(*names: str) -> Tensor:
        return torch.cat([given[f"model.layers.{index}.{name}.weight"] for name in names])

    return nn.ParameterDict(
        {
            "look": joined("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj") * joined("input_layernorm"),
            "seen": joined("self_attn.o_proj"),
            "up": joined("mlp.gate_proj", "mlp.up_proj") * joined("post_attention_layernorm"),
            "down": joined("mlp.down_proj"),
        }
    )
