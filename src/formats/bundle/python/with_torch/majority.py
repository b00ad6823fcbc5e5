from __future__ import annotations

from torch import Tensor, nn

from common.bundle import Bundle
from with_torch.pair_model import PairModel, main


class Model(PairModel):
    """The log odds of the training labels, whatever the pair."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self.bias = nn.Parameter(self.blank("bias"))

    def forward(self, pairs: list[tuple[str, str]]) -> Tensor:
        return self.bias.expand(len(pairs))


if __name__ == "__main__":
    main(Model)
