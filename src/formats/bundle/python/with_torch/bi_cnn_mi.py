from __future__ import annotations

from torch import Tensor, nn

from common.bundle import Bundle
from common.text import checked_tokens
from with_torch.cnn_im import GridModel
from with_torch.pair_model import main


class Model(GridModel):
    """Bi-CNN-MI (Yin and Schütze 2015). A pair's logit is the mean of both orders'."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self.classifier = nn.ParameterDict({name: self.blank(f"classifier.{name}") for name in ("weight", "bias")})
        # Only explanations use it.
        self.register_buffer("feature_mean", self.blank("feature_mean"))

    def forward(self, pairs: list[tuple[str, str]]) -> Tensor:
        features = self.grid_features([(checked_tokens(first), checked_tokens(second)) for first, second in pairs])
        return features.mean(0) @ self.classifier["weight"][0] + self.classifier["bias"]


if __name__ == "__main__":
    main(Model)
