from __future__ import annotations

from common.bundle import Bundle
from common.mt_features import mt_features
from common.linear import linear_logit
from with_numpy.main import main


def logit(bundle: Bundle, first: str, second: str) -> float:
    """Logistic regression on translation metrics."""
    return linear_logit(bundle, mt_features(bundle, first, second))


if __name__ == "__main__":
    main(logit)
