from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn

from common.linear import Features
from with_torch.pair_model import PairModel

# The features are counts and matches of words, which have no gradient. So they come from NumPy, and the weights train.


def add_linear_head(model: PairModel) -> None:
    """Gives the model each of its bundle's tensors that it lacks: weights as parameters, and the rest as buffers."""
    present = set(model.state_dict())
    for name in model.bundle.tensors:
        if name in present:
            continue
        group, _, leaf = name.rpartition(".")
        if group and not hasattr(model, group):
            model.add_module(group, nn.Module())
        owner = model.get_submodule(group)
        if leaf in ("weight", "bias"):
            owner.register_parameter(leaf, nn.Parameter(model.blank(name)))
        else:
            owner.register_buffer(leaf, model.blank(name))


def linear_logits(model: PairModel, batch: list[Features], **tensors: Tensor) -> Tensor:
    """bias + the sum over groups of weight x (feature - mean). `tensors` are further groups, [pairs, features]."""
    groups = {name: torch.from_numpy(np.stack([pair[name] for pair in batch])).to(model.bias) for name in batch[0]}
    logits = model.bias
    for name, values in {**groups, **tensors}.items():
        group = model.get_submodule(name)
        logits = logits + (values - group.mean) @ group.weight
    return logits
