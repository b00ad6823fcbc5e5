from __future__ import annotations

import math
import re
import unicodedata
from itertools import groupby

import numpy as np

from common.bundle import Bundle
from common.lexical_features import (
    Side,
    align,
    edit_distance,
    gram_indicators,
    lexical_measures,
    mean_match,
    shared_fractions,
)
from common.linear import Features, indicators, sorted_sides, stem_of

WINDOWS = (2, 3, 5, 8)
CONTENT_RARITY = 3
ROUNDING = 0.05
MAX_SUBSTITUTIONS = 64
AMOUNT = re.compile(r"[0-9]{1,15}(\.[0-9]+)?")


def stems_with_rarity(side: Side) -> list[tuple[str, float]]:
    """Words and numbers, without the punctuation."""
    pairs = zip(side.tokens, side.rarity)
    return [(stem_of(token), rarity) for token, rarity in pairs if unicodedata.category(token[0])[0] in "LN"]


def unmatched_runs(own: Side, other: Side) -> list[float]:
    lengths = [len(list(run)) for matched, run in groupby(own.tokens, set(other.tokens).__contains__) if not matched]
    return [len(lengths), max(lengths, default=0), sum(lengths) / max(len(lengths), 1)]


def unmatched_places(own: Side, other: Side) -> list[float]:
    words, stems = stems_with_rarity(own), set(map(stem_of, other.tokens))
    matched = [stem in stems for stem, _ in words]
    thirds = [0.0, 0.0, 0.0]
    for position, (_, rarity) in enumerate(words):
        if not matched[position]:
            thirds[3 * position // len(words)] += rarity
    return [[*matched, True].index(True), [*reversed(matched), True].index(True), *thirds]


def weakest_stretches(own: Side) -> list[float]:
    best = own.similarity.max(1)
    return [min(best[start : start + n].mean() for start in range(max(len(best) - n + 1, 1))) for n in WINDOWS]


def name_counts(own: Side, other: Side) -> list[float]:
    runs = groupby(
        unicodedata.normalize("NFKC", own.text), lambda character: unicodedata.category(character)[0] in "LM"
    )
    words = ["".join(run) for is_word, run in runs if is_word]
    names = {word.lower() for word in words[1:] if unicodedata.category(word[0]) == "Lu"}
    return [math.sqrt(len(names - set(other.tokens))), math.sqrt(len(names & set(other.tokens)))]


def amount_counts(own: Side, other: Side) -> list[float]:
    plain = ([token.replace(",", "") for token in side.tokens] for side in (own, other))
    x, y = ([float(token) for token in tokens if AMOUNT.fullmatch(token)] for tokens in plain)
    unmatched = [a for a in x if a not in y]
    rounded = sum(any(abs(a - b) <= ROUNDING * max(a, b) for b in y) for a in unmatched)
    return [math.sqrt(count) for count in (rounded, len(unmatched) - rounded, len(x))]


def pairing(first: Side, second: Side) -> np.ndarray:
    """Pairs the words off greedily, best match first, so that no word can cover two others."""
    free = first.similarity.copy()
    matches = np.zeros(len(first.tokens)), np.zeros(len(second.tokens))
    for _ in range(min(free.shape)):
        row, column = np.unravel_index(free.argmax(), free.shape)
        matches[0][row] = matches[1][column] = free[row, column]
        free[row] = free[:, column] = -np.inf

    def measures(rarity: np.ndarray, best: np.ndarray) -> list[float]:
        shortfalls = rarity * (1 - best)
        return [
            mean_match(rarity, best),
            shortfalls.sum(),
            shortfalls.max(),
            rarity @ (best < 0.3),
            rarity @ (best < 0.6),
        ]

    return sorted_sides(measures(first.rarity, matches[0]), measures(second.rarity, matches[1]))


def content_words(first: Side, second: Side) -> np.ndarray:
    x, y = ([stem for stem, rarity in stems_with_rarity(side) if rarity > CONTENT_RARITY] for side in (first, second))
    counts = sorted_sides([len(set(x) - set(y)), len(x)], [len(set(y) - set(x)), len(y)])
    return np.array([*shared_fractions(x, y, (1, 2)), *counts, edit_distance(x, y) / max(len(x), len(y), 1)])


def summed_vectors(first: Side, second: Side) -> np.ndarray:
    """With x and y the summed vectors of each side's unmatched words: |x - y|, x + y, and the shared words' sum."""
    x = first.vectors[[token not in second.tokens for token in first.tokens]].sum(0)
    y = second.vectors[[token not in first.tokens for token in second.tokens]].sum(0)
    shared = first.vectors[sorted(first.tokens.index(token) for token in set(first.tokens) & set(second.tokens))].sum(0)
    return np.concatenate([abs(x - y), x + y, shared])


def substitutions(bundle: Bundle, first: Side, second: Side) -> np.ndarray:
    x, y = (set(map(stem_of, side.tokens)) for side in (first, second))
    removed, added = x - y, y - x
    if len(removed) * len(added) > MAX_SUBSTITUTIONS:
        removed = set()
    # JavaScript orders strings by their UTF-16 units.
    ordered = (sorted((a, b), key=lambda stem: stem.encode("utf-16-be")) for a in removed for b in added)
    names = {f"{a} \u2194 {b}" for a, b in ordered}
    return indicators(bundle, "substitutions", names, max(len(names), 1) ** -0.5)


def plus_features(bundle: Bundle, first: str, second: str) -> Features:
    """Every group of Bi-CNN-MI Plus but the grids."""
    a, b = align(bundle, first, second)
    additions = bundle.settings["additions"]
    added = {
        "runs": sorted_sides(unmatched_runs(a, b), unmatched_runs(b, a)),
        "places": sorted_sides(unmatched_places(a, b), unmatched_places(b, a)),
        "stretches": sorted_sides(weakest_stretches(a), weakest_stretches(b)),
        "pairing": pairing(a, b),
        "content": content_words(a, b),
        "names": sorted_sides(name_counts(a, b), name_counts(b, a)),
        "amounts": sorted_sides(amount_counts(a, b), amount_counts(b, a)),
        "vectors": summed_vectors(a, b),
    }
    features = {**lexical_measures(a, b), **{name: values for name, values in added.items() if name in additions}}
    # A Gaussian kernel between the features so far and those of some training pairs.
    point = np.concatenate(list(features.values())) * bundle.tensors["landmarks.factors"]
    features["neighbours"] = np.exp(-((point - bundle.tensors["landmarks.points"]) ** 2).sum(1))
    features["words"] = gram_indicators(bundle, "words", a, b, 1)
    if "bigrams" in additions:
        features["bigrams"] = gram_indicators(bundle, "bigrams", a, b, 2)
    if "substitutions" in additions:
        features["substitutions"] = substitutions(bundle, a, b)
    return features
