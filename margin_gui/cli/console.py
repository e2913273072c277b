"""Standard output and error, which may be in any encoding, or absent under a launcher that opens no console."""

import codecs
import contextlib
import errno
import io
import os
import sys
import unicodedata
from typing import TextIO

from margin_gui.core.errors import InputError
from margin_gui.files.disk import cause_of

_ERROR_HANDLER = "margin_spelt_out"
_ASCII_FORMS = {"−": "-", "–": "-", "“": '"', "”": '"', "∞": "inf", "±": "+/-", "γ": "gamma", "α": "alpha", "…": "..."}
_ASCII_FORMS |= {"≠": "not", "ν": "nu", "ε": "epsilon", "ρ": "rho", "′": "'"}


def prepare_console() -> None:
    codecs.register_error(_ERROR_HANDLER, _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_ERROR_HANDLER)


def say(text: str, end: str = "\n") -> None:
    """For the answer."""
    _write(sys.stdout, text + end)


def tell(message: str) -> None:
    """For notes and errors, which must stay out of the answer."""
    with contextlib.suppress(InputError):
        _write(sys.stderr, message + "\n")


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:
        return
    try:
        print(text, end="", file=stream, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Python would try again on its way out.
        # A closed pipe, which Windows calls invalid, means only that the reader has all that it wants.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise InputError(f"The answer could not be written: {cause_of(error)}.") from error


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """x₁ − 6 becomes x1 - 6 on a console that lacks those characters. What has no such form is escaped."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    text = "".join(_ASCII_FORMS.get(letter) or unicodedata.normalize("NFKC", letter) for letter in lacking)
    return text.encode("ascii", "backslashreplace").decode(), error.end
