from __future__ import annotations

import numpy as np

from common.bundle import Bundle
from with_numpy.encoder import encode, head_logit
from with_numpy.main import main


def logit(bundle: Bundle, first: str, second: str) -> float:
    """ACNN-LSTM (Bizzoni and Lappin 2017). `first` is the reference and `second` the candidate."""
    a, b = encode(bundle, "first", first), encode(bundle, "second", second)
    return head_logit(bundle, a * b if bundle.settings["merge"] == "multiply" else np.concatenate([a, b]))


if __name__ == "__main__":
    main(logit)
