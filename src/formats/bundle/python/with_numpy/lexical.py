from __future__ import annotations

from common.bundle import Bundle
from common.lexical_features import lexical_features
from common.linear import linear_logit
from with_numpy.main import main


def logit(bundle: Bundle, first: str, second: str) -> float:
    """Logistic regression on overlap, alignment and single words."""
    return linear_logit(bundle, lexical_features(bundle, first, second))


if __name__ == "__main__":
    main(logit)
