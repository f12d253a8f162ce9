import numpy as np

from aizuchi.models.inference import Product


def test_a_product_is_close_to_the_exact_one_whatever_each_rows_scale():
    random = np.random.default_rng(0)
    matrix = (random.normal(size=(30, 200)) * np.arange(30)[:, None] ** 2).astype(np.float32)
    rows = random.uniform(-1, 1, (50, 200)).astype(np.float32)
    exact = rows @ matrix.T
    assert (np.linalg.norm(Product(matrix)(rows) - exact, axis=0) <= 0.03 * np.linalg.norm(exact, axis=0)).all()
