from __future__ import annotations

import re
import unicodedata
import warnings

import numpy as np

MAX_TOKENS = 512
SQUARED_NORM = 7
MASK_32 = 0xFFFFFFFF

# Han, kana and Thai are written without spaces, so each of their characters is a token.
UNSPACED = re.compile(
    "[\u0e00-\u0e7f\u3005-\u3007\u3040-\u30ff\u31f0-\u31ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
)
# Python's `re` has no Unicode categories, so this pattern reads the kinds of the characters, not the text.
TOKEN = re.compile(r"0[0t]*(?:\.[0t]+)*|a+|[^ ]")


def kind_of(character: str) -> str:
    """`0` for a digit, `t` for a Thai digit, `a` for a letter or mark, `.` for . and , and `!` for the rest."""
    category = unicodedata.category(character)
    if UNSPACED.match(character):
        return "t" if category == "Nd" else "!"
    if category == "Nd":
        return "0"
    if category[0] in "LM":
        return "a"
    if category[0] == "Z" or category in ("Cc", "Cf", "Cs"):
        return " "
    return "." if character in ".," else "!"


def tokenise(text: str) -> list[str]:
    """Numbers with their inner `.` or `,`, runs of letters and marks, and any other visible character by itself."""
    text = unicodedata.normalize("NFKC", text).lower()
    return [text[match.start() : match.end()] for match in TOKEN.finditer("".join(map(kind_of, text)))]


def checked_tokens(sentence: str) -> list[str]:
    tokens = tokenise(sentence)
    if not tokens:
        raise ValueError("A sentence is empty.")
    if len(tokens) > MAX_TOKENS:
        raise ValueError(f"A sentence has {len(tokens)} tokens, and the limit is {MAX_TOKENS}.")
    return tokens


class CutShortWarning(UserWarning):
    """A model of fixed length was given a longer sentence."""


def leading_tokens(sentence: str, length: int) -> list[str]:
    tokens = checked_tokens(sentence)
    if len(tokens) > length:
        warnings.warn(f"This model reads a sentence's first {length} tokens, and one is longer.", CutShortWarning)
    return tokens[:length]


def hash_text(text: str) -> int:
    """32-bit FNV-1a of the text's UTF-8 bytes."""
    value = 0x811C9DC5
    for byte in text.encode("utf-8"):
        value = (value ^ byte) * 0x01000193 & MASK_32
    return value


def mix(value: int) -> int:
    """MurmurHash3's finaliser."""
    value &= MASK_32
    value = (value ^ value >> 16) * 0x85EBCA6B & MASK_32
    value = (value ^ value >> 13) * 0xC2B2AE35 & MASK_32
    return value ^ value >> 16


def unknown_vector(word: str, dimensions: int) -> np.ndarray:
    """The fixed vector of a word that the vocabulary lacks: uniform, with an expected squared norm of 7."""
    seed = hash_text(word)
    draws = np.array([mix(seed + (index + 1) * 0x9E3779B9) for index in range(dimensions)], dtype=np.float64)
    return ((draws / 2**31 - 1) * np.sqrt(3 * SQUARED_NORM / dimensions)).astype(np.float32)
