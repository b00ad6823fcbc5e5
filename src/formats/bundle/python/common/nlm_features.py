from __future__ import annotations

import numpy as np

from common.bundle import Bundle
from common.linear import Features
from common.text import checked_tokens


def multiplied(vectors: np.ndarray) -> np.ndarray:
    """Kept at unit length: the plain product of twenty word vectors is around 1e-15 in every dimension."""
    product = np.ones(vectors.shape[1])
    for vector in vectors:
        product *= vector
        product /= np.linalg.norm(product) or 1
    return product


def vectors_by_side(bundle: Bundle, first: str, second: str) -> dict[str, np.ndarray]:
    sides = {"first": first, "second": second}
    return {side: bundle.vectors(checked_tokens(sentence)).astype(np.float64) for side, sentence in sides.items()}


def summed_features(bundle: Bundle, first: str, second: str) -> Features:
    """Blacoe and Lapata (2012)."""
    return {side: vectors.sum(0) for side, vectors in vectors_by_side(bundle, first, second).items()}


def multiplied_features(bundle: Bundle, first: str, second: str) -> Features:
    """Blacoe and Lapata (2012)."""
    return {side: multiplied(vectors) for side, vectors in vectors_by_side(bundle, first, second).items()}
