from dataclasses import replace

import numpy as np
import pytest
import torch

from aizuchi.models.emo_hred import costs
from aizuchi.models.emo_hred.examples import Line
from aizuchi.models.emo_hred.generation import Decoder, Generator
from aizuchi.models.emo_hred.gru import Gru, Packing, _Recurrence
from aizuchi.models.emo_hred.network import EmoHred, arrays_of
from aizuchi.models.emo_hred.storage import SIZES, Voice, Weights
from aizuchi.models.emo_hred.training import Schedule, Trainer
from aizuchi.models.emo_hred.vocabulary import START, Vocabulary

TRACE = np.array([[-1, 0], [1, 1]], np.float32)
EXAMPLE = (
    Line([5, 6, 7], None, TRACE),
    Line([8], None, TRACE),
    Line([9, 5], None, TRACE),
    Line([6, 11], Voice.POSITIVE),
)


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


@pytest.mark.parametrize("changes", [{}, {"attention": False}, {"attention": False, "emotion": 0}])
def test_sessions_compute_what_training_does(changes):
    network = EmoHred(replace(SIZES["tiny"], **changes)).eval()
    for parameter in network.parameters():
        parameter.data += torch.randn_like(parameter) * 0.1
    result = network([EXAMPLE])
    generator = Generator(Weights(network.sizes, Vocabulary([], {}), arrays_of(network), Voice.POSITIVE))
    context = generator.context([generator.encode(line.words) for line in EXAMPLE[:-1]])
    decoder = Decoder(generator, context, np.arange(network.sizes.words))
    states = decoder.start
    for previous, expected in zip([START, 6, 11], network.logits(result.outputs).detach(), strict=True):
        states, logits = decoder.step(states, np.array([previous]))
        np.testing.assert_allclose(logits[0], expected, atol=1e-4)
    if network.sizes.emotion:
        predicted = network.emotion_head(result.h_emo[-1]).sigmoid().view(2, -1).mean(dim=1) * 2 - 1
        assert context.emotion == pytest.approx(predicted.tolist(), abs=1e-5)


def test_a_dialogue_is_not_affected_by_its_batch():
    network, other = EmoHred(SIZES["tiny"]), (Line([4] * 9, None), Line([3] * 7, Voice.ANYONE))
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
    assert (network.embedding.shape, result.h_utt.shape[1]) == ((10_000, 300), 600)
    assert network.dialogue_encoder.recurrent.shape[1] == 1200
    assert 0 <= result.h_emo.min() < result.h_emo.max() <= 1
