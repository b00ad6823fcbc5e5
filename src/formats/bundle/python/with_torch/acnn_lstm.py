from __future__ import annotations

import torch
from torch import Tensor

from common.bundle import Bundle
from with_torch.encoder import Encoder, EncoderModel, Head
from with_torch.pair_model import main


class Model(EncoderModel):
    """ACNN-LSTM (Bizzoni and Lappin 2017). A pair is a reference and a candidate."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        settings = bundle.settings
        self.first = self.second if settings["shared"] else Encoder(self.embedding.shape[1], settings)
        self.multiplies = settings["merge"] == "multiply"
        self.head = Head(self.second.size * (1 if self.multiplies else 2), settings)

    def forward(self, pairs: list[tuple[str, str]]) -> Tensor:
        a = self.first(self.unit_vectors([first for first, _ in pairs]))
        b = self.second(self.unit_vectors([second for _, second in pairs]))
        return self.head(a * b if self.multiplies else torch.cat([a, b], dim=1))


if __name__ == "__main__":
    main(Model)
