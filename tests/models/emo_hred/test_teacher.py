import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from safetensors.torch import save_file

from aizuchi.models.emo_hred import costs, teaching
from aizuchi.models.emo_hred.corpus import Dialogue, Utterance, read_dialogues
from aizuchi.models.emo_hred.examples import Line
from aizuchi.models.emo_hred.hints import HINT, add_hints
from aizuchi.models.emo_hred.network import EmoHred
from aizuchi.models.emo_hred.storage import SHIPPED, SIZES, Voice, load_weights
from aizuchi.models.emo_hred.teacher import Teacher
from aizuchi.models.emo_hred.teaching import make_hints
from aizuchi.models.emo_hred.vocabulary import END, Vocabulary
from aizuchi.models.errors import UserError
from aizuchi.models.hub import fetch
from aizuchi.models.sentence_encoder import DEFAULT_SOURCE

EXCHANGES = [["I won a prize!", "That is wonderful!"], ["word " * 60, "Where did you look?", "Everywhere."]]


@pytest.fixture
def llama(tmp_path):
    """An untrained one of two small layers, with the sentence encoder's tokens."""
    folder = tmp_path / "llama"
    folder.mkdir()
    tokenizer = json.loads(fetch(DEFAULT_SOURCE, "tokenizer.json").read_bytes())
    tokenizer |= {"padding": None, "post_processor": None, "normalizer": {"type": "Lowercase"}}
    tokenizer["pre_tokenizer"] = {"type": "Split", "pattern": {"String": " "}, "behavior": "Removed", "invert": False}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    config = {"model_type": "llama", "tie_word_embeddings": True, "bos_token_id": 0, "rope_theta": 100}
    config |= {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "num_key_value_heads": 2}
    (folder / "config.json").write_text(json.dumps(config | {"rms_norm_eps": 1e-5}))
    rows = {"self_attn.k_proj": 16, "self_attn.v_proj": 16, "self_attn.q_proj": 32, "self_attn.o_proj": 32}
    rows |= dict.fromkeys(["mlp.gate_proj", "mlp.up_proj", "mlp.down_proj"], 32)
    torch.manual_seed(0)
    arrays = {"model.embed_tokens.weight": torch.randn(30522, 32) / 5, "model.norm.weight": torch.rand(32) + 0.5}
    for layer in ("model.layers.0", "model.layers.1"):
        arrays |= {f"{layer}.{name}.weight": torch.randn(count, 32) / 20 for name, count in rows.items()}
        arrays |= {f"{layer}.{name}_layernorm.weight": torch.ones(32) for name in ("input", "post_attention")}
    save_file(arrays, folder / "model.safetensors")
    return folder


def test_a_killed_teacher_resumes_and_its_hints_lie_beside_their_words(llama, tmp_path, monkeypatch):
    data, out, vocabulary = tmp_path / "talk.jsonl", tmp_path / "hints", load_weights().vocabulary
    data.write_text("\n".join(json.dumps({"turns": turns}) for turns in EXCHANGES * 40))
    for name, value in {"BATCH_TOKENS": 70, "RATE": 0.3, "CHECKPOINT_EVERY_S": 0}.items():
        monkeypatch.setattr(teaching, name, value)
    steps, said = [], teaching._said

    def dying(batch, like):
        steps.append(batch)
        if len(steps) == 5:
            raise KeyboardInterrupt
        return said(batch, like)

    monkeypatch.setattr(teaching, "_said", dying)
    with pytest.raises(KeyboardInterrupt):
        make_hints(data, SHIPPED, str(llama), 1.0, out)
    make_hints(data, SHIPPED, str(llama), 1.0, out)
    assert sorted(path.name for path in out.iterdir()) == ["hints.npz", "training.json"]
    assert json.loads((out / "training.json").read_text())["dialogues"] == 80
    assert steps[5] == steps[4] != steps[0]

    first, second = dialogues = read_dialogues(data)[:2]
    add_hints(out, dialogues, vocabulary)
    assert second.turns[0].hints is None
    for turn in (first.turns[1], *second.turns[1:]):
        likeliest = np.take_along_axis(turn.hints["word"], turn.hints["chance"].argmax(axis=1)[:, None], axis=1)
        assert likeliest[1:, 0].tolist() == [*vocabulary.encode(turn.text)[1:], END]
    with pytest.raises(UserError, match="another vocabulary"):
        add_hints(out, dialogues, Vocabulary(vocabulary.words[:-1], {}))
    with pytest.raises(UserError, match="no hints for these"):
        add_hints(out, [Dialogue([Utterance("Other"), Utterance("talk")])], vocabulary)


def test_another_kind_of_model_is_refused(llama):
    (llama / "config.json").write_text('{"model_type": "gpt2"}')
    with pytest.raises(UserError, match="not a Llama"):
        Teacher(str(llama), load_weights().vocabulary)


def test_a_few_hints_stand_for_the_whole_distribution():
    torch.manual_seed(0)
    chances = 1 / torch.arange(1.0, 501)
    chances /= chances.sum()
    hints = teaching._draw_hints(chances.expand(2000, -1))
    mean = np.bincount(hints["word"].ravel(), hints["chance"].ravel()) / 2000
    assert [mean[0], mean[100:].sum()] == pytest.approx([chances[0].item(), chances[100:].sum().item()], rel=0.05)


def test_hints_share_the_cost_with_the_word_said():
    torch.manual_seed(0)
    network, heard = EmoHred(replace(SIZES["tiny"], meaning=0)), Line([5, 9], None)
    network.age.data[:] = 0
    hints = np.zeros((1, 2), HINT)
    hints["word"], hints["chance"] = [[9, 30]], [[0.25, 0.75]]

    def cost(*replies):
        return costs.utterance_cost(network, network([(heard, reply) for reply in replies])).item()

    def first_word(word):
        result = network([(heard, Line([word], Voice.ANYONE))])
        logits = network.logits(result.outputs, torch.arange(network.sizes.words))
        return costs._surprise(result, logits, *[result.targets[:, None]] * 2)[0].item()

    bare, hinted, other = Line([], Voice.ANYONE), Line([], Voice.ANYONE, hints=hints), Line([7, 8], Voice.ANYONE)
    taught = 0.25 * first_word(9) + 0.75 * first_word(30)
    assert cost(hinted) == pytest.approx(cost(bare) + costs.TEACHER_SHARE * (taught - cost(bare)), abs=1e-4)
    assert cost(hinted, other) == pytest.approx((cost(hinted) + 3 * cost(other)) / 4, abs=1e-4)


@pytest.mark.slow
def test_the_real_teacher_knows_english_before_any_tuning():
    vocabulary = load_weights().vocabulary
    teacher = Teacher("HuggingFaceTB/SmolLM2-135M", vocabulary)
    lesson = teacher.lesson(Dialogue([Utterance("The week has Monday, Tuesday, Wednesday, Thursday")]))
    assert vocabulary.words[teacher([lesson])[-3].argmax()] == "Thursday"
