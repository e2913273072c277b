"""Timing and Markdown tables, shared by the benchmarks."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple


class Timing(NamedTuple):
    seconds: float  # the median
    result: Any  # of the last call


def timed(work: Callable[[], Any], budget: float = 0.3, most: int = 200, clock=time.perf_counter) -> Timing:
    """Repeats `work` for about `budget` seconds. The first call only warms up, unless it uses the whole budget."""
    times: list[float] = []
    while not times or (sum(times) < budget and len(times) <= most):
        start = clock()
        result = work()
        times.append(clock() - start)
    return Timing(statistics.median(times[1:] or times), result)


def in_turns(*works: Callable[[], Any], rounds: int = 3) -> list[Timing]:
    """Process time on one thread. The works take turns, so a slow spell meets them all, and each keeps its best round.

    A round of more than a few seconds is not repeated.
    """
    from threadpoolctl import threadpool_limits

    results = []
    with threadpool_limits(1):
        for _ in range(rounds):
            results.append([timed(work, 0.05, clock=time.process_time) for work in works])
            if sum(timing.seconds for timing in results[-1]) > 3:
                break
    return [min(timings, key=lambda timing: timing.seconds) for timings in zip(*results, strict=True)]


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def ratio(value: float) -> str:
    return f"{value:,.0f}×" if value >= 10 else f"{value:.1f}×"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints each row as it comes, so `rows` can be a generator that measures."""

    def print_row(cells: Sequence[object]) -> None:
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)

    print_row(header)
    print("|" + "---|" * len(header))
    for row in rows:
        print_row(row)
