from __future__ import annotations

import math
from itertools import count, islice
from typing import Iterator

# The limits and the order of ties are those of tercom and sacreBLEU: a greedy search gives other values without them.
MAX_SHIFT_LENGTH = 10
MAX_SHIFT_DISTANCE = 50
MAX_CANDIDATES = 1000
BEAM = 25
UNREACHED = 10**6


def edit_costs(hypothesis: list[str], reference: list[str]) -> list[list[int]]:
    """Levenshtein's table, filled only near its diagonal."""
    width, ratio = len(reference) + 1, len(reference) / len(hypothesis)
    beam = math.ceil(ratio / 2 + BEAM) if ratio / 2 > BEAM else BEAM
    costs = [list(range(width))]
    for i, word in enumerate(hypothesis, 1):
        above, row, diagonal = costs[-1], [UNREACHED] * width, math.floor(i * ratio)
        for j in range(max(0, diagonal - beam), width if i == len(hypothesis) else min(width, diagonal + beam)):
            row[j] = above[j] + 1
            if j > 0:
                row[j] = min(above[j - 1] + (word != reference[j - 1]), row[j], row[j - 1] + 1)
        costs.append(row)
    return costs


def trace_edits(hypothesis: list[str], reference: list[str]) -> tuple[list[int], list[bool], list[bool]]:
    """Where each reference word falls in the hypothesis, and which words of each side are right already."""
    costs, i, j = edit_costs(hypothesis, reference), len(hypothesis), len(reference)
    place_of, hypothesis_right, reference_right = [-1] * j, [False] * i, [False] * j
    while i > 0 and j > 0:
        same = hypothesis[i - 1] == reference[j - 1]
        if costs[i][j] == costs[i - 1][j - 1] + (not same):
            i, j = i - 1, j - 1
            place_of[j], hypothesis_right[i], reference_right[j] = i, same, same
        elif costs[i][j] == costs[i - 1][j] + 1:
            i -= 1
        else:
            j -= 1
            place_of[j] = i - 1
    return place_of, hypothesis_right, reference_right


def candidate_shifts(hypothesis: list[str], reference: list[str]) -> Iterator[tuple[int, int, int]]:
    """(start, length, target) for each phrase that the reference has elsewhere, where both places hold an error."""
    place_of, hypothesis_right, reference_right = trace_edits(hypothesis, reference)
    for start in range(len(hypothesis)):
        for home in range(max(0, start - MAX_SHIFT_DISTANCE), min(len(reference), start + MAX_SHIFT_DISTANCE + 1)):
            for length in range(1, min(MAX_SHIFT_LENGTH, len(hypothesis) - start, len(reference) - home) + 1):
                if hypothesis[start + length - 1] != reference[home + length - 1]:
                    break
                is_right = all(hypothesis_right[start : start + length]) or all(reference_right[home : home + length])
                if not is_right and not start <= place_of[home] < start + length:
                    for place in set([-1, *place_of][home : home + length + 1]):
                        yield start, length, place + 1


def shifted(words: list[str], start: int, length: int, target: int) -> list[str]:
    rest, at = words[:start] + words[start + length :], target - length if target > start + length else target
    return rest[:at] + words[start : start + length] + rest[at:]


def ter(hypothesis: list[str], reference: list[str]) -> float:
    """Translation edit rate (Snover et al. 2006): edits and shifts of phrases, for each word of the reference."""
    distance, tried = edit_costs(hypothesis, reference)[-1][-1], 0
    for shifts in count():
        moves = list(islice(candidate_shifts(hypothesis, reference), MAX_CANDIDATES))
        tried += len(moves)
        if not moves or tried >= MAX_CANDIDATES:
            break
        lowest, shortness, start, target = min(
            (edit_costs(shifted(hypothesis, start, length, target), reference)[-1][-1], -length, start, target)
            for start, length, target in moves
        )
        if lowest >= distance:
            break
        hypothesis, distance = shifted(hypothesis, start, -shortness, target), lowest
    return (shifts + distance) / len(reference)
