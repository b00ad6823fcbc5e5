from __future__ import annotations

import numpy as np

from common.bundle import Bundle
from common.mt_features import mt_features
from common.text import checked_tokens
from with_numpy.cnn_im import grid_features
from with_numpy.main import main


def logit(bundle: Bundle, first: str, second: str) -> float:
    """Bi-CNN-MI+ (Yin and Schütze 2015): the classifier reads the grids, and then translation metrics."""
    grids = grid_features(bundle, checked_tokens(first), checked_tokens(second)).mean(0)
    features = np.concatenate([grids, mt_features(bundle, first, second)["mt"]])
    return float(features @ bundle.tensors["classifier.weight"][0] + bundle.tensors["classifier.bias"][0])


if __name__ == "__main__":
    main(logit)
