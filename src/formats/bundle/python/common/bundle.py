from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np

from common.text import unknown_vector

HERE = Path(__file__).resolve().parent


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def read_safetensors(path: Path) -> dict[str, np.ndarray]:
    """A 64-bit header length, a JSON header, then the float32 values."""
    content = path.read_bytes()
    start = 8 + int.from_bytes(content[:8], "little")
    tensors = {}
    for name, entry in json.loads(content[8:start]).items():
        if name != "__metadata__":
            begin, end = entry["data_offsets"]
            values = np.frombuffer(content, "<f4", (end - begin) // 4, start + begin)
            tensors[name] = values.reshape(entry["shape"])
    return tensors


class Bundle:
    """The files of a trained model: by default, those beside this script."""

    def __init__(self, folder: Path | str = HERE) -> None:
        self.folder = Path(folder)
        self.config: dict[str, Any] = read_json(self.folder / "config.json")
        self.settings: dict[str, Any] = self.config["settings"]
        self.tensors = read_safetensors(self.folder / "model.safetensors")
        self.row_of: dict[str, int] = {word: row for row, word in enumerate(read_json(self.folder / "vocabulary.json"))}
        features = self.folder / "features.json"
        self.features: list[str] = read_json(features) if features.exists() else []

    def vectors(self, tokens: list[str]) -> np.ndarray:
        """[tokens, d]: each word's row of `embedding`, or its hashed vector if it has none."""
        table = self.tensors["embedding"]
        rows = [
            table[self.row_of[word]] if word in self.row_of else unknown_vector(word, table.shape[1]) for word in tokens
        ]
        return np.array(rows, dtype=np.float32).reshape(len(tokens), table.shape[1])
