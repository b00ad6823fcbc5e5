from __future__ import annotations

from common.bundle import Bundle
from with_numpy.encoder import encode, head_logit
from with_numpy.main import main


def logit(bundle: Bundle, first: str, second: str) -> float:
    """ACNN-LSTM that never sees the reference, `first`."""
    return head_logit(bundle, encode(bundle, "second", second))


if __name__ == "__main__":
    main(logit)
