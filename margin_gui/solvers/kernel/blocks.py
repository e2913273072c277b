"""Large arrays are worked through in blocks, which bounds the memory and the time between two steps."""


def slices(start: int, stop: int, size: int) -> list[slice]:
    return [slice(first, min(first + size, stop)) for first in range(start, stop, size)]
