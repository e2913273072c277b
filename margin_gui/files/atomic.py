"""Writes a file whole or not at all."""

import contextlib
import errno
import os
import shutil
from pathlib import Path

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.files.failures import cause_of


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
