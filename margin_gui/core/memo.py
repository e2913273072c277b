"""Remembers recent results of a pure function whose arguments cannot be hashed."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])


def remember(count: int = 1) -> Callable[[Function], Function]:
    """Keeps the last `count` results. Arrays match by identity, all else by equality. Positional arguments only."""

    def decorate(function: Function) -> Function:
        recent: deque[tuple[tuple[Any, ...], Any]] = deque(maxlen=count)

        @wraps(function)
        def remembering(*arguments: Any) -> Any:
            for earlier, result in tuple(recent):
                if len(earlier) == len(arguments) and all(map(_same, earlier, arguments)):
                    return result
            result = function(*arguments)
            recent.appendleft((arguments, result))
            return result

        return cast(Function, remembering)

    return decorate


def _same(a: Any, b: Any) -> bool:
    return a is b or (not isinstance(a, np.ndarray) and not isinstance(b, np.ndarray) and a == b)
