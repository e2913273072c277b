"""From bytes to text, and from text to blocks of lines that are small enough to stop between."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.files.tables.table import NeedsChoice

_DETECTED = ["utf_8", "utf_16", "gb18030", "cp1252"]
ENCODING_TITLES = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16 LE",
    "gb18030": "GBK",
    "big5": "Big5",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "mac_roman": "Mac Roman",
}
BLOCK_LENGTH = 1 << 16
_MAX_LINE_LENGTH = 1 << 18
_MAX_LINES = 4_000_000
_MAX_LINES_IN_A_CELL = 100
_LINE_REST = re.compile(rf"[^\r\n]{{0,{_MAX_LINE_LENGTH}}}(\r{{0,2}}\n|\r|\Z)?")


class Block(NamedTuple):
    text: str  # whole lines, joined by \n
    first_line: int  # from 1
    progress: float  # the share of the text that ends here


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that gave it."""
    if encoding is None:
        from charset_normalizer import from_bytes

        # The default threshold of mess is made for prose, and rejects tables in their true encoding.
        matches = from_bytes(data, cp_isolation=_DETECTED, threshold=1)
        # So is its ranking, which would read a lone − of UTF-8 as Chinese.
        if (best := min(matches, key=lambda match: match.encoding != "utf_8", default=None)) is not None:
            return str(best), best.encoding
        if b"\0" in data:
            raise _binary()
        question = tr("This is no table, or its text is in an unusual encoding.")
    else:
        try:
            return data.decode(encoding), encoding
        except (LookupError, ValueError):
            question = tr("The text cannot be read in the encoding “{encoding}”.", encoding=encoding)
    raise NeedsChoice(question, tr("Name its encoding with --encoding, such as utf-8, gbk, big5 or cp1252."))


def _binary() -> InputError:
    return InputError(tr("This is no table: it holds binary data."))


def unix_lines(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def blocks(text: str) -> Iterator[Block]:
    """Any system's line ends are understood. A block does not end inside a quoted cell."""
    start, line = int(text.startswith("\ufeff")), 1
    length = len(text) - text.endswith("\x1a")  # DOS marks the end of a file.
    while start < length:
        is_last = length - start < 1.1 * BLOCK_LENGTH  # The last rows, which may be totals, stay together.
        end = _line_end(text, length if is_last else start + BLOCK_LENGTH, length)
        if text.find('"', start, end) >= 0 and text.count('"', start, end) % 2:
            end = _quote_end(text, end, length)
        block = unix_lines(text[start:end])
        if "\0" in block:
            raise _binary()
        yield Block(block.removesuffix("\n"), line, end / length)
        start, line = end, line + block.count("\n")
        if line > _MAX_LINES:
            raise InputError(tr("The file has more than {limit} lines.", limit=f"{_MAX_LINES:,}"))


def _line_end(text: str, position: int, length: int) -> int:
    rest = _LINE_REST.match(text, position, length)
    if rest is None or rest[1] is None:
        raise InputError(
            tr("This is no table: it has a line of over {limit} characters.", limit=f"{_MAX_LINE_LENGTH:,}")
        )
    return rest.end()


def _quote_end(text: str, start: int, length: int) -> int:
    """The end of the line that closes an open quotation, or `start` if none nearby does."""
    end = start
    for _ in range(_MAX_LINES_IN_A_CELL):
        previous, end = end, _line_end(text, end, length)
        if end - start > _MAX_LINE_LENGTH:
            break
        if text.count('"', previous, end) % 2:
            return end
    return start
