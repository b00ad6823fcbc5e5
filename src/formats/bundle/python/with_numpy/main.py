from __future__ import annotations

from functools import partial
from typing import Callable

from common.bundle import Bundle
from common.command import run_command


def main(pair_logit: Callable[[Bundle, str, str], float]) -> None:
    run_command(lambda: partial(pair_logit, Bundle()))
