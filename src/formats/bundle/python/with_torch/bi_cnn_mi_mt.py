from __future__ import annotations

import numpy as np
import torch
from torch import Tensor

from common.bundle import Bundle
from common.mt_features import mt_features
from common.text import checked_tokens
from with_torch.cnn_im import GridModel
from with_torch.linear_head import add_linear_head
from with_torch.pair_model import main


class Model(GridModel):
    """Bi-CNN-MI+ (Yin and Schütze 2015): the classifier reads the grids, and then translation metrics."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        add_linear_head(self)

    def forward(self, pairs: list[tuple[str, str]]) -> Tensor:
        grids = self.grid_features([(checked_tokens(first), checked_tokens(second)) for first, second in pairs]).mean(0)
        metrics = torch.from_numpy(np.stack([mt_features(self.bundle, *pair)["mt"] for pair in pairs])).to(grids)
        return torch.cat([grids, metrics], dim=1) @ self.classifier.weight[0] + self.classifier.bias


if __name__ == "__main__":
    main(Model)
