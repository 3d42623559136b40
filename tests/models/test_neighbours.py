import numpy as np
import pytest

from dispositive.models.neighbours import interpolate, nearest, prototypes, vote

KEYS = np.array([[0, 0], [0, 2], [10, 0], [10, 2], [3, 4]], np.float32)


def test_the_nearest_keys_come_with_their_euclidean_distances():
    distances, rows = nearest(np.zeros((1, 2), np.float32), KEYS, 3)
    assert dict(zip(rows[0], distances[0], strict=True)) == {0: 0, 1: 2, 4: 5}


def test_votes_are_a_softmax_over_negative_distances_summed_by_label():
    shares = vote(np.log([[1.0, 2.0, 2.0]]), np.array([[0, 2, 0]]), 3, temperature=1)
    assert shares[0] == pytest.approx([0.75, 0, 0.25])


def test_lambda_is_the_models_share():
    assert interpolate(np.array([1.0, 0]), np.array([0, 1.0]), 0.7) == pytest.approx([0.7, 0.3])


def test_one_prototype_is_the_mean_and_several_are_centroids():
    keys = np.array([[0], [2], [100], [102], [7]], np.float32)
    labels = np.array([0, 0, 0, 0, 1])
    assert prototypes(keys, labels, 1)[0].tolist() == [[51], [7]]
    centroids, of = prototypes(keys, labels, 2)
    assert sorted(zip(of, centroids[:, 0], strict=True)) == [(0, 1), (0, 101), (1, 7)]
