from __future__ import annotations

from typing import Callable

from torch import Tensor

from common.bundle import Bundle
from common.linear import Features
from with_torch.linear_head import add_linear_head, linear_logits
from with_torch.pair_model import PairModel


class LinearModel(PairModel):
    """Logistic regression on the `features` that a subclass names."""

    features: Callable[[Bundle, str, str], Features]

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        add_linear_head(self)

    def forward(self, pairs: list[tuple[str, str]]) -> Tensor:
        return linear_logits(self, [self.features(self.bundle, *pair) for pair in pairs])
