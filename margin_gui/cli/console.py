"""Standard output and error, which may be in any encoding, or absent under a launcher that opens no console."""

import codecs
import io
import sys
import unicodedata

_ERROR_HANDLER = "margin_spelt_out"
_ASCII_FORMS = {"−": "-", "–": "-", "“": '"', "”": '"', "∞": "inf", "±": "+/-", "γ": "gamma", "α": "alpha", "…": "..."}


def prepare_console() -> None:
    codecs.register_error(_ERROR_HANDLER, _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_ERROR_HANDLER)


def tell(message: str) -> None:
    """For notes and errors, which must stay out of the answer."""
    if sys.stderr:
        print(message, file=sys.stderr)


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """x₁ − 6 becomes x1 - 6 on a console that lacks those characters. What has no such form is escaped."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    text = "".join(_ASCII_FORMS.get(letter) or unicodedata.normalize("NFKC", letter) for letter in lacking)
    return text.encode("ascii", "backslashreplace").decode(), error.end
