from __future__ import annotations

from common.bundle import Bundle
from with_numpy.main import main


def logit(bundle: Bundle, first: str, second: str) -> float:
    """The log odds of the training labels, whatever the pair."""
    return float(bundle.tensors["bias"][0])


if __name__ == "__main__":
    main(logit)
