"""Calls a function in a fresh Python.

Qt starts once in a process and for good, with a display or without, and the window takes over the garbage collector,
the thread limits and the exception hook. None of that may happen to a notebook.
"""

import contextlib
import io
import os
import pickle
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from margin_gui.core.errors import InputError

Result = TypeVar("Result")


def in_own_process(function: Callable[..., Result], *arguments: object) -> Result:
    """Its notes become warnings here, and its `InputError` is raised here. An interrupt ends the child."""
    import subprocess  # These two would add to every launch.
    import tempfile

    with tempfile.TemporaryDirectory(prefix="margin-") as folder:
        answer = Path(folder) / "answer"
        child = subprocess.run(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()", answer],
            input=pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL),
            capture_output=True,
            check=False,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        if not answer.exists():
            details = child.stderr.decode(errors="replace")
            raise RuntimeError(f"Margin ended with status {child.returncode} before it answered.\n{details}")
        result, notes = pickle.loads(answer.read_bytes())
    for note in notes.splitlines():
        warnings.warn(note, stacklevel=3)
    if isinstance(result, InputError):
        raise result
    return cast(Result, result)


def serve() -> None:
    """The child's side."""
    function, arguments = pickle.load(sys.stdin.buffer)
    with contextlib.redirect_stderr(io.StringIO()) as notes:
        try:
            result = function(*arguments)
        except InputError as error:
            result = error
    Path(sys.argv[1]).write_bytes(pickle.dumps((result, notes.getvalue()), pickle.HIGHEST_PROTOCOL))
