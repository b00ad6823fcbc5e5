from __future__ import annotations

from torch import Tensor

from common.bundle import Bundle
from with_torch.encoder import EncoderModel, Head
from with_torch.pair_model import main


class Model(EncoderModel):
    """ACNN-LSTM that never sees the reference, which is a pair's first sentence."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self.head = Head(self.second.size, bundle.settings)

    def forward(self, pairs: list[tuple[str, str]]) -> Tensor:
        return self.head(self.second(self.unit_vectors([second for _, second in pairs])))


if __name__ == "__main__":
    main(Model)
