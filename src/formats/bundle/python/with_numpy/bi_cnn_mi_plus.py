from __future__ import annotations

from common.bundle import Bundle
from common.linear import linear_logit
from common.plus_features import plus_features
from common.text import checked_tokens
from with_numpy.cnn_im import grid_features
from with_numpy.main import main


def logit(bundle: Bundle, first: str, second: str) -> float:
    """Bi-CNN-MI Plus: logistic regression on lexical features and on the grids, as the mean of both orders."""
    grids = grid_features(bundle, checked_tokens(first), checked_tokens(second)).mean(0)
    return linear_logit(bundle, {**plus_features(bundle, first, second), "grids": grids})


if __name__ == "__main__":
    main(logit)
