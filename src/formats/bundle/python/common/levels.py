from __future__ import annotations

from typing import Any

K_TOP = 4
# The side of each level's pooling grid, in the order of the classifier's features.
GRID_SIDES = {"u": 10, "sn": 10, "ln": 6, "s": 2}


def grid_sides(settings: dict[str, Any]) -> dict[str, int]:
    """The levels that a model uses."""
    return {name: side for name, side in GRID_SIDES.items() if name in settings.get("levels", GRID_SIDES)}


def pools(size: int, grid: int) -> list[range]:
    """The positions in each dynamic pool. The later pools are the larger, and a side shorter than the grid repeats."""
    if size < grid:
        return [range(pool % size, pool % size + 1) for pool in range(grid)]
    small, larger = divmod(size, grid)
    starts = [pool * small + max(0, pool - (grid - larger)) for pool in range(grid + 1)]
    return [range(start, end) for start, end in zip(starts, starts[1:])]
