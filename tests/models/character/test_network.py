import numpy as np
import pytest

from aizuchi.models.character.model import SHIPPED, CharacterModel
from aizuchi.models.character.model_labels import model_labelled_ratings
from aizuchi.models.errors import UserError

torch = pytest.importorskip("torch")

from aizuchi.models.character.network import Network  # noqa: E402
from aizuchi.models.character.training import fit  # noqa: E402


def test_sessions_compute_what_training_computed():
    model, network = CharacterModel.load(), Network(5, 8)
    network.load_state_dict({name: torch.tensor(values) for name, values in model.weights.items()})
    traits, latent, behaviours = torch.rand(4, 3), torch.randn(4, 8), torch.rand(4, 5)
    with torch.no_grad():
        assert np.allclose(model.decode(traits.numpy(), latent.numpy()), network.decode(traits, latent).sigmoid())
        assert np.allclose(model.encode(behaviours.numpy()), network.encode(behaviours)[0].sigmoid())


def test_equations_1_to_4_for_a_network_that_answers_one_half():
    network = Network(5, 8).requires_grad_(False)
    for values in network.parameters():
        values.zero_()
    network.encoder[-1].bias[3:11] = 1
    behaviours, traits, bit = torch.rand(6, 5), torch.rand(6, 3), np.log(2)
    assert network.encoder_loss(behaviours, traits) == pytest.approx(3 * bit)
    assert network.decoder_loss(behaviours, traits) == pytest.approx(4 * bit), "speech rate has no label"
    assert network.reconstruction_loss(behaviours) == pytest.approx(5 * bit + 8 / 2), "the divergence is added"
    assert network.loss(behaviours, traits, behaviours, 0.8) == pytest.approx(0.2 * 7 * bit + 0.8 * (5 * bit + 4))


@pytest.mark.parametrize("direction", [1, -1])
def test_speech_rate_follows_the_corpus_whichever_way_it_points(direction):
    segments = np.random.default_rng(0).uniform(0.2, 0.8, (500, 5))
    segments[:, 4] = 0.5 + direction * (segments[:, 0] - 0.5)
    model = fit("five", model_labelled_ratings(), segments, steps=300)
    introvert, extrovert = model.decode([[0.1, 0.3, 0.5], [0.9, 0.3, 0.5]], np.zeros((2, 8)))
    assert extrovert[0] - introvert[0] > 0.25
    assert direction * (extrovert[4] - introvert[4]) > 0.05


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"header": np.frombuffer(b'{"format": "character 2"}', np.uint8)}, "holds 'character 2'"),
        ({"decoder.0.bias": np.array([{}])}, "damaged"),
        ({"decoder.0.bias": np.zeros(3)}, "damaged"),
        ({"decoder.0.bias": np.full(32, np.nan)}, "damaged"),
    ],
)
def test_weights_that_are_newer_pickled_or_broken_are_refused(tmp_path, change, cause):
    np.savez(tmp_path / "five.npz", **dict(np.load(SHIPPED / "five.npz")) | change)
    with pytest.raises(UserError, match=cause):
        CharacterModel.load(tmp_path)
