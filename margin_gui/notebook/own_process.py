"""Calls a function in another Python.

Qt starts once in a process and for good, with a display or without, and the window takes over the garbage collector,
the thread limits and the exception hook. None of that may happen to a notebook.
"""

import atexit
import contextlib
import io
import os
import pickle
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from margin_gui.core.errors import InputError

if TYPE_CHECKING:
    from subprocess import Popen

Result = TypeVar("Result")

_ANSWERED = b"Margin has answered.\n"
_idle: defaultdict[int, list["Popen[bytes]"]] = defaultdict(list)  # by the caller's process id, which a fork changes


def in_own_process(function: Callable[..., Result], *arguments: object, shared: bool = False) -> Result:
    """Its notes become warnings here, and its `InputError` is raised here. An interrupt ends the child.

    A `shared` child stays for the next such call, which saves starting Python and Qt again.
    """
    import tempfile  # This and subprocess would add to every launch.

    with tempfile.TemporaryDirectory(prefix="margin-") as folder:
        answer = Path(folder) / "answer"
        request = pickle.dumps((function, arguments, Path.cwd(), answer, shared), pickle.HIGHEST_PROTOCOL)
        child = (shared and _idle_child()) or _new_child()
        try:
            _ask(child, request)
        except BaseException:
            _end(child)
            raise
        if shared:
            _idle[os.getpid()].append(child)
        else:
            child.communicate()
        result, notes = pickle.loads(answer.read_bytes())
    for note in notes.splitlines():
        warnings.warn(note, stacklevel=3)
    if isinstance(result, InputError):
        raise result
    return cast(Result, result)


def _idle_child() -> "Popen[bytes] | None":
    """One that is still alive: Ctrl+C in the caller's terminal ends those that wait."""
    with contextlib.suppress(IndexError):
        while (child := _idle[os.getpid()].pop()).poll() is not None:
            _end(child)
        return child
    return None


def _new_child() -> "Popen[bytes]":
    import subprocess

    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=Path(sys.executable).parent,  # Windows cannot delete a folder in which a process waits.
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _ask(child: "Popen[bytes]", request: bytes) -> None:
    assert child.stdin
    assert child.stdout
    with contextlib.suppress(OSError):  # The child has ended, and its output says why.
        child.stdin.write(request)
        child.stdin.flush()
    details = ""
    for line in child.stdout:
        if line.endswith(_ANSWERED):
            return
        details += line.decode(errors="replace")
    raise RuntimeError(f"Margin ended with status {child.wait()} before it answered.\n{details}")


def _end(child: "Popen[bytes]") -> None:
    with contextlib.suppress(OSError), child:
        child.kill()


@atexit.register
def _end_idle() -> None:
    while child := _idle_child():
        _end(child)


def serve() -> None:
    """The child's side. Its input closes when the caller ends, in whatever way."""
    shared = True
    while shared:
        try:
            function, arguments, folder, answer, shared = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        with contextlib.chdir(folder), contextlib.redirect_stderr(io.StringIO()) as notes:
            try:
                result = function(*arguments)
            except InputError as error:
                result = error
        answer.write_bytes(pickle.dumps((result, notes.getvalue()), pickle.HIGHEST_PROTOCOL))
        sys.stdout.buffer.write(_ANSWERED)
        sys.stdout.flush()
