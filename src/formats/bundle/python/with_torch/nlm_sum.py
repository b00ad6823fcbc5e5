from __future__ import annotations

from torch import Tensor

from common.bundle import Bundle
from common.nlm_features import nlm_features
from with_torch.linear_head import add_linear_head, linear_logits
from with_torch.pair_model import PairModel, main


class Model(PairModel):
    """Logistic regression on each sentence's summed word vectors."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        add_linear_head(self)

    def forward(self, pairs: list[tuple[str, str]]) -> Tensor:
        return linear_logits(self, [nlm_features(self.bundle, *pair) for pair in pairs])


if __name__ == "__main__":
    main(Model)
