from __future__ import annotations

from common.bundle import Bundle
from common.linear import linear_logit
from common.nlm_features import multiplied_features
from with_numpy.main import main


def logit(bundle: Bundle, first: str, second: str) -> float:
    """Logistic regression on each sentence's multiplied word vectors."""
    return linear_logit(bundle, multiplied_features(bundle, first, second))


if __name__ == "__main__":
    main(logit)
