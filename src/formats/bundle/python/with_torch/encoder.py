from __future__ import annotations

from typing import Any

import torch.nn.functional as F
from torch import Tensor, nn

from common.bundle import Bundle
from common.text import leading_tokens
from with_torch.pair_model import PairModel

# Axes: B sentences, T positions, D rows of a vector.


class Encoder(nn.Module):
    """Atrous convolution, LSTM and two dense layers, less any that the settings leave out: [B, T, D] to [B, size]."""

    def __init__(self, size: int, settings: dict[str, Any]) -> None:
        super().__init__()
        self.settings = settings
        if settings["convolution"]:
            self.conv = nn.Conv1d(size, settings["filters"], settings["width"], dilation=settings["dilation"])
            size = settings["filters"]
        if settings["lstm"]:
            self.lstm = nn.LSTM(size, settings["cells"], batch_first=True)
            size = settings["cells"]
        if settings["encoderDense"]:
            self.hidden = nn.Linear(size, settings["hidden"])
            self.out = nn.Linear(settings["hidden"], settings["out"])
            size = settings["out"]
        self.size = size

    def forward(self, x: Tensor) -> Tensor:
        settings = self.settings
        if settings["convolution"]:
            reach = (settings["width"] - 1) * settings["dilation"]
            x = F.max_pool1d(F.relu(self.conv(F.pad(x.mT, (reach // 2, reach - reach // 2)))), 2).mT
        x = self.lstm(x)[0][:, -1] if settings["lstm"] else x.max(1).values
        if settings["encoderDense"]:
            x = self.out(F.dropout(F.relu(self.hidden(x)), settings["encoderDropout"], self.training))
        return x


class Head(nn.ModuleList):
    """Dense layers with ReLU, and dropout after the first: [B, size] to [B]."""

    def __init__(self, size: int, settings: dict[str, Any]) -> None:
        sizes = [size, *settings["head"], 1]
        super().__init__(nn.Linear(inputs, outputs) for inputs, outputs in zip(sizes, sizes[1:]))
        self.dropout = settings["headDropout"]

    def forward(self, x: Tensor) -> Tensor:
        *layers, last = self
        for index, layer in enumerate(layers):
            x = F.dropout(F.relu(layer(x)), self.dropout, self.training and index == 0)
        return last(x)[:, 0]


class EncoderModel(PairModel):
    """Frozen word vectors, and the encoder of the second sentence."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self.register_buffer("embedding", self.blank("embedding"))
        self.second = Encoder(self.embedding.shape[1], bundle.settings)

    def unit_vectors(self, sentences: list[str]) -> Tensor:
        """[B, length, D]: each sentence's first tokens as unit vectors, padded in front."""
        length = self.bundle.settings["length"]
        kept = [leading_tokens(sentence, length) for sentence in sentences]
        return F.normalize(
            self.embed(self.embedding, [[""] * (length - len(tokens)) + tokens for tokens in kept]), dim=2
        )
