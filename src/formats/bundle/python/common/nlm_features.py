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


def nlm_features(bundle: Bundle, first: str, second: str) -> Features:
    """Each sentence's word vectors, summed or multiplied (Blacoe and Lapata 2012)."""
    features = {}
    for side, sentence in (("first", first), ("second", second)):
        vectors = bundle.vectors(checked_tokens(sentence)).astype(np.float64)
        features[side] = vectors.sum(0) if bundle.config["model"] == "nlm-sum" else multiplied(vectors)
    return features
