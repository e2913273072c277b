"""Reads Weka's ARFF: SciPy reads the header, and the rows under it are read as CSV.

SciPy's own reading of the rows cannot be stopped, drops surplus values without a word and takes only ASCII.
"""

import io
import re
from dataclasses import replace

from margin_gui.core.errors import InputError, excerpt
from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps
from margin_gui.files.tables.cells import tidy
from margin_gui.files.tables.readers.decoding import BLOCK_LENGTH, unix_lines
from margin_gui.files.tables.readers.delimited import read_body
from margin_gui.files.tables.readers.heading import Heading
from margin_gui.files.tables.readers.rows import find_separator
from margin_gui.files.tables.table import ImportChoices, Table, check_size

_MAX_HEADER_LENGTH = 1 << 20
_START = re.compile(r"\ufeff?(?:\s|%[^\r\n]*+)*+@relation\s", re.IGNORECASE)
_DATA = re.compile(r"^[ \t]*+@data\b.*", re.IGNORECASE | re.MULTILINE)
_COMMENT_OR_QUOTED = re.compile(r"""%.*|"(?:[^"\\\n]|\\.)*+"|(?<![^\s,])'(?:[^'\\\n]|\\.)*+'""")


def is_arff(text: str) -> bool:
    return _START.match(text, 0, _MAX_HEADER_LENGTH) is not None


def read_arff(text: str, choices: ImportChoices) -> Steps[Table]:
    text = unix_lines(text)
    if not (data := _DATA.search(text, 0, _MAX_HEADER_LENGTH)):
        raise InputError(tr("The file is damaged: {cause}.", cause=tr("it has no @data line")))
    names, types = _attributes(text[: data.start()])
    check_size(0, len(names))
    yield None
    rows = _COMMENT_OR_QUOTED.sub(_as_csv, text[data.end() :])
    if rows.lstrip().startswith("{"):
        raise InputError(tr("Margin does not read sparse ARFF. In Weka’s Explorer, press Save and choose CSV."))
    # Weka's class is the last attribute.
    heading = Heading(names, 1, [], len(names) - 1 if types[-1] == "nominal" else None)
    separator = find_separator(rows[:BLOCK_LENGTH])
    rows = "\n" * text.count("\n", 0, data.end()) + rows  # Messages give the file's own line numbers.
    table = yield from read_body(rows, heading, separator, replace(choices, decimal="."))
    return replace(table, separator="", is_typed=True)


def _attributes(header: str) -> tuple[list[str], list[str]]:
    """Their names and types."""
    from scipy.io import arff

    # SciPy knows only single quotes, and lines that start at the margin. It refuses strings, even with no rows.
    lines = [line.strip().replace('"', "'") for line in header.split("\n") if line.lstrip().startswith("@")]
    lines = [re.sub(r"(?i)\s(?:string|date(?:\s+'[^']*')?)$", " numeric", line) for line in lines]
    try:
        _, attributes = arff.loadarff(io.StringIO("\n".join([*lines, "@data"])))
    except Exception as error:  # of many kinds
        raise InputError(tr("The file is damaged: {cause}.", cause=excerpt(str(error), 200))) from error
    if not attributes.names():
        raise InputError(tr("There is no data in it."))
    return [tidy(name) for name in attributes.names()], attributes.types()


def _as_csv(found: re.Match[str]) -> str:
    """No comment, and double quotes around a value."""
    return "" if found[0].startswith("%") else '"' + re.sub(r'\\|"', "", found[0][1:-1]) + '"'
