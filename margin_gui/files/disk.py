"""Writes a file whole or not at all, and finds words for what goes wrong with one."""

import contextlib
import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr

_SHARING_VIOLATION = 32


@contextmanager
def naming(source: Path | str) -> Iterator[None]:
    """Puts the file's name before the message of whatever goes wrong inside."""
    try:
        yield
    except InputError as error:
        error.args = (f"{source}: {error}",)
        raise
    except OSError as error:
        raise InputError(tr("{file} could not be read: {cause}.", file=source, cause=cause_of(error))) from error
    except MemoryError as error:
        raise InputError(tr("{file} does not fit in memory.", file=source)) from error


def cause_of(error: OSError) -> str:
    """The usual causes in words that can be translated, and the system's own words for the others."""
    causes: dict[int | None, str] = {
        errno.ENOENT: tr("there is no such file or folder"),
        errno.EACCES: tr("permission is denied"),
        errno.EBUSY: tr("another program has it open. Close it there and try again"),
        errno.EISDIR: tr("it is a folder"),
        errno.ENOSPC: tr("the disk is full"),
        errno.EROFS: tr("the disk is read-only"),
    }
    return causes.get(_code_of(error)) or error.strerror or str(error)


def write_atomically(path: Path | str, data: bytes) -> None:
    """On any failure the old file is as it was. A link keeps pointing at the file, which keeps its permissions."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # A pipe or a device must be written to, not replaced.
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InputError(tr("{file} could not be written: {cause}.", file=path, cause=cause_of(error))) from error


def stamp_of(path: Path) -> str:
    """Changes whenever the file does. Empty if there is none."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_mtime_ns}:{status.st_size}"


def _code_of(error: OSError) -> int | None:
    """On Windows, Python also says "permission denied" of a folder, and of a file that another program holds open."""
    if sys.platform == "win32" and error.errno == errno.EACCES and (path := error.filename2 or error.filename):
        import _winapi

        if Path(path).is_dir():
            return errno.EISDIR
        try:  # Asks for the file unshared.
            _winapi.CloseHandle(_winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0))
        except OSError as refusal:
            if refusal.winerror == _SHARING_VIOLATION:
                return errno.EBUSY
    return error.errno


def _replace(target: Path, data: bytes) -> None:
    # Renaming asks only the folder for permission, and would overwrite a file that its owner has protected.
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".margin-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                with contextlib.suppress(OSError):  # Memory sticks and some network drives have no permissions.
                    shutil.copymode(target, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
