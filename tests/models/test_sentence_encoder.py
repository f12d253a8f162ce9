import numpy as np
import pytest

from aizuchi.models.errors import UserError
from aizuchi.models.sentence_encoder import DEFAULT_SOURCE, sentence_encoder


def test_like_meanings_are_near_unit_vectors():
    dog, puppy, tax = sentence_encoder().encode_all(["My dog is ill.", "The puppy feels sick.", "Taxes are due."])
    assert np.linalg.norm(dog) == pytest.approx(1, abs=1e-5)
    assert dog @ puppy > dog @ tax + 0.3


def test_a_long_text_is_read_from_its_end():
    encoder, ending = sentence_encoder(), "and so it went on. " * 20
    assert np.array_equal(encoder.encode("cats " * 10_000 + ending), encoder.encode("trains " + ending))


def test_one_encoder_serves_each_source(tmp_path):
    assert sentence_encoder() is sentence_encoder(DEFAULT_SOURCE)
    with pytest.raises(UserError, match=r"has no tokenizer\.json"):
        sentence_encoder(str(tmp_path))
