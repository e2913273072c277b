"""Long work is a generator: whoever runs it can watch it, and stops it by not asking for more."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

Result = TypeVar("Result")

# Yields the share of the work that is done, or None where that is unknown, at least every 50 ms or so.
Steps: TypeAlias = Generator[float | None, None, Result]


def at_progress(steps: Steps[Result], share: float) -> Steps[Result]:
    """The same work, reporting the progress of a larger job and not its own."""
    while True:
        yield share
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def finish(steps: Steps[Result]) -> Result:
    """Runs the work to its end."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value
