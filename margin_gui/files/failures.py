"""Words for what goes wrong with a file: its name, and the cause."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr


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
        errno.EISDIR: tr("it is a folder"),
        errno.ENOSPC: tr("the disk is full"),
        errno.EROFS: tr("the disk is read-only"),
    }
    return causes.get(error.errno) or error.strerror or str(error)
