from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import torch

from aizuchi.models.emo_hred import costs, generation
from aizuchi.models.emo_hred.examples import Line
from aizuchi.models.emo_hred.generation import Decoder, Generator
from aizuchi.models.emo_hred.gru import Gru, Packing, _Recurrence
from aizuchi.models.emo_hred.network import EmoHred, arrays_of
from aizuchi.models.emo_hred.storage import SIZES, Voice, Weights
from aizuchi.models.emo_hred.training import Schedule, Trainer
from aizuchi.models.emo_hred.vocabulary import END, START, Vocabulary

TRACE = np.array([[-1, 0], [1, 1]], np.float32)
MEANINGS = np.random.default_rng(0).normal(size=(3, 384)).astype(np.float32) / 20
EXAMPLE = (
    Line([5, 6, 7], None, TRACE, MEANINGS[0]),
    Line([8], None, TRACE, MEANINGS[1]),
    Line([9, 5, 6], None, TRACE, MEANINGS[2]),
    Line([6, 11], Voice.POSITIVE),
)
LONG_EXAMPLE = (EXAMPLE[1], *(replace(line, words=line.words * 14) for line in EXAMPLE[:-1]), EXAMPLE[-1])


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_the_gru_is_torchs():
    ours, theirs = Gru(3, 4), torch.nn.GRU(3, 4)
    weights = {"weight_ih_l0": ours.input.weight, "bias_ih_l0": ours.input.bias, "weight_hh_l0": ours.recurrent}
    theirs.load_state_dict(weights | {"bias_hh_l0": torch.zeros(12)})
    sequences = [torch.randn(length, 3) for length in (2, 5, 1)]
    packing = Packing([2, 5, 1], torch.device("cpu"))
    states = ours(torch.cat(sequences)[packing.items], packing)[packing.places]
    torch.testing.assert_close(states, torch.cat([theirs(sequence)[0] for sequence in sequences]))


@pytest.mark.parametrize("sigmoid", [False, True])
def test_the_grus_gradient_is_right(sigmoid):
    inputs = [torch.randn(shape, dtype=torch.double, requires_grad=True) for shape in ((6, 6), (3, 2), (6, 2))]
    assert torch.autograd.gradcheck(lambda *given: _Recurrence.apply(*given, [3, 2, 1], sigmoid), inputs)


@pytest.mark.parametrize("example", [EXAMPLE, EXAMPLE[2:], (EXAMPLE[1], *EXAMPLE), LONG_EXAMPLE])
@pytest.mark.parametrize("changes", [{}, {"attention": False}, {"attention": False, "emotion": 0, "meaning": 0}])
def test_sessions_compute_what_training_does(changes, example, monkeypatch):
    monkeypatch.setattr(generation, "Product", lambda matrix: lambda rows: rows @ matrix.T)
    network = EmoHred(replace(SIZES["tiny"], **changes)).eval()
    for name, parameter in network.named_parameters():
        parameter.data = parameter * (name != "age") + torch.randn_like(parameter) * 0.1  # Copying starts rare.
    result = network([example])
    generator = Generator(Weights(network.sizes, Vocabulary([], {}), arrays_of(network), Voice.POSITIVE))
    context = generator.context([generator.encode(line.words, line.meaning) for line in example[:-1]])
    decoder = Decoder(generator, context, np.arange(network.sizes.words))
    states, surprises = decoder.start, []
    for previous, word in pairwise([START, *example[-1].words, END]):
        states, chances = decoder.step(states, np.array([previous]))
        assert chances.sum() == pytest.approx(1, abs=1e-5)
        surprises.append(-np.log(chances[0, word]))
    assert np.mean(surprises) == pytest.approx(np.log(costs.perplexity(network, [example])), abs=1e-5)
    if network.sizes.emotion:
        predicted = network.emotion_head(result.h_emo[-1]).sigmoid().view(2, -1).mean(dim=1) * 2 - 1
        assert context.emotion == pytest.approx(predicted.tolist(), abs=1e-5)


def test_a_dialogue_is_not_affected_by_its_batch():
    network, other = EmoHred(SIZES["tiny"]), (Line([4] * 9, None, None, MEANINGS[0]), Line([3] * 7, Voice.ANYONE))
    alone = [np.log(costs.perplexity(network, [example])) for example in (EXAMPLE, other)]
    assert np.log(costs.perplexity(network, [other, EXAMPLE])) == pytest.approx(np.average(alone, weights=[3, 8]))


def test_the_emotion_target_samples_each_trace():
    target = costs.emotion_target(TRACE, np.random.default_rng(0))
    assert (len(target), set(target[:100]), set(target[100:])) == (200, {0, 0.5}, {1})


def test_the_cost_interpolates_with_a_decaying_weight():
    network = EmoHred(SIZES["tiny"])
    result = network([EXAMPLE])
    cost_emo = costs.emotion_cost(network, result, np.random.default_rng(0))
    for progress, alpha in ((0, 0.7), (1, 0.3)):
        expected = alpha * cost_emo + (1 - alpha) * costs.utterance_cost(network, result)
        torch.testing.assert_close(costs.cost(network, [EXAMPLE], progress, np.random.default_rng(0)), expected)


def test_the_sampled_softmax_agrees_with_the_full_one():
    network = EmoHred(replace(SIZES["tiny"], words=8000))
    sampled = np.mean([costs.utterance_cost(network, network([EXAMPLE])).item() for _ in range(20)])
    assert sampled == pytest.approx(np.log(costs.perplexity(network, [EXAMPLE])), abs=0.03)


@pytest.mark.parametrize("selective", [False, True])
def test_selective_fine_tuning_leaves_the_encoders_alone(selective):
    network = EmoHred(SIZES["tiny"])
    before = arrays_of(network)
    Trainer(network, Schedule(2, 0.01, selective)).run([([EXAMPLE], 1.0)], [EXAMPLE], lambda best: None)
    changed = {name.split(".")[0] for name, array in arrays_of(network).items() if (array != before[name]).any()}
    encoders = {"embedding", "utterance_encoder", "dialogue_encoder"}
    assert {"decoder", "emotion_encoder"} <= changed
    assert changed & encoders == (set() if selective else encoders)


def test_the_papers_sizes_run():
    network = EmoHred(SIZES["paper"])
    result = network([EXAMPLE])
    assert (network.embedding.shape, network.utterance_encoder.recurrent.shape[1]) == ((10_000, 300), 600)
    assert network.dialogue_encoder.recurrent.shape[1] == 1200
    assert 0 <= result.h_emo.min() < result.h_emo.max() <= 1
