"""Kinds of data file that Margin does not read, and how to turn each into one that it does."""

import re

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr

_R = 'write.csv(data, "data.csv")'
_PANDAS = 'pandas.read_{}(path).to_csv("data.csv")'
_MATLAB = "csvwrite('data.csv', [X y])"

# The name, how such a file starts, the endings of its compressed form, and a program with its command for saving CSV.
_KINDS = (
    ("RData", rb"RD[ABX][23]\n", (".rda", ".rdata"), "R", f"load(path); {_R}"),
    ("RDS", rb"X\n\0\0\0[\x02\x03]", (".rds",), "R", f"data <- readRDS(path); {_R}"),
    ("Parquet", rb"PAR1\x15", (), "Python", _PANDAS.format("parquet")),
    ("Feather", rb"ARROW1\0|FEA1\0", (), "Python", _PANDAS.format("feather")),
    ("MATLAB 7.3", rb"MATLAB 7\.3", (), "MATLAB", f"load(path); {_MATLAB}"),
    ("Octave", rb"Octave-1-[LB]|# Created by Octave(?s:.*?\n# name: ){2}", (), "Octave", f"load(path); {_MATLAB}"),
    ("HDF5", rb"\x89HDF\r\n", (), "Python", _PANDAS.format("hdf")),
    ("SPSS", rb"\$FL[23]@", (), "Python", _PANDAS.format("spss")),
    ("Stata", rb"<stata_dta>|[\x71-\x73][\x01\x02]\x01\0", (), "Python", _PANDAS.format("stata")),
    ("SAS", rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}", (), "Python", _PANDAS.format("sas")),
    ("SQLite", rb"SQLite format 3\0", (), "SQLite", 'sqlite3 -header -csv path "SELECT * FROM t" > data.csv'),
    ("pickle", rb"\x80[\x02-\x05]", (), "Python", _PANDAS.format("pickle")),
)
_COMPRESSED = re.compile(rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd")


def refuse_foreign(data: bytes, suffix: str) -> None:
    is_compressed = _COMPRESSED.match(data)
    for kind, start, suffixes, program, command in _KINDS:
        if re.match(start, data) or (is_compressed and suffix in suffixes):
            message = tr(
                "Margin does not read {kind} files. Save the data as CSV, in {program} with: {command}",
                kind=kind,
                program=program,
                command=command,
            )
            raise InputError(message)
    if is_compressed:
        raise InputError(tr("This is a compressed archive. Unpack it, and open the file inside."))
