from __future__ import annotations

from pathlib import Path
from typing import Callable

import numpy as np
import torch
from torch import Tensor, nn

from common.bundle import HERE, Bundle
from common.command import run_command
from common.text import unknown_vector


class PairModel(nn.Module):
    """Called with a list of (first, second) sentences, a model gives one logit for each pair."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__()
        self.bundle = bundle

    @classmethod
    def load(cls, folder: Path | str = HERE) -> PairModel:
        """The trained model, in evaluation mode. Its `state_dict` has the names of model.safetensors."""
        bundle = Bundle(folder)
        model = cls(bundle)
        model.load_state_dict({name: torch.tensor(values) for name, values in bundle.tensors.items()})
        return model.eval()

    def blank(self, name: str) -> Tensor:
        """Zeros in the shape of one of the bundle's tensors, for `load` to fill."""
        return torch.zeros(self.bundle.tensors[name].shape)

    def embed(self, table: Tensor, sentences: list[list[str]]) -> Tensor:
        """[sentences, longest, d], with zeros after each sentence. An unknown word's hashed vector has no gradient."""
        ids = np.zeros((len(sentences), max(map(len, sentences))), dtype=np.int64)
        unknown = np.zeros((*ids.shape, table.shape[1]), dtype=np.float32)
        for sentence, tokens in enumerate(sentences):
            for position, word in enumerate(tokens):
                if word in self.bundle.row_of:
                    ids[sentence, position] = self.bundle.row_of[word]
                else:
                    unknown[sentence, position] = unknown_vector(word, table.shape[1])
        rows = torch.from_numpy(ids).to(table.device)
        return nn.functional.embedding(rows, table) * (rows > 0)[..., None] + torch.from_numpy(unknown).to(table)


def main(model_class: type[PairModel]) -> None:
    def load_scorer() -> Callable[[str, str], float]:
        model = model_class.load().requires_grad_(False)
        return lambda first, second: model([(first, second)]).item()

    run_command(load_scorer)
