from __future__ import annotations

from torch import Tensor

from common.bundle import Bundle
from common.plus_features import plus_features
from common.text import checked_tokens
from with_torch.cnn_im import GridModel
from with_torch.linear_head import add_linear_head, linear_logits
from with_torch.pair_model import main


class Model(GridModel):
    """Bi-CNN-MI Plus. Gradients reach the word vectors and the filters through the grids."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        add_linear_head(self)

    def forward(self, pairs: list[tuple[str, str]]) -> Tensor:
        grids = self.grid_features([(checked_tokens(first), checked_tokens(second)) for first, second in pairs])
        return linear_logits(self, [plus_features(self.bundle, *pair) for pair in pairs], grids=grids.mean(0))


if __name__ == "__main__":
    main(Model)
