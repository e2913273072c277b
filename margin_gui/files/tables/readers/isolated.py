"""Runs a library in a child process, under a cap on memory.

Those that read workbooks and MATLAB files do it in one call that cannot be stopped, and a damaged file can make them
abort the process.
"""

import io
import json
import os
import sys
import time
import zipfile
from pathlib import Path
from typing import Any

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps
from margin_gui.files.tables.readers import child_process

_MAX_PACKING_RATIO = 200
_MAX_SECONDS = 120


def run_isolated(job: str, data: bytes, **options: object) -> Steps[tuple[dict[str, Any], bytes]]:
    """The answer and the output of one of `child_process`'s jobs. Closing the generator ends the child."""
    import subprocess  # These two would add to every launch.
    import tempfile

    # A stand-alone build has no interpreter to call, so the program calls itself.
    script = [child_process.FLAG] if getattr(sys, "frozen", False) else ["-P", child_process.__file__]
    with tempfile.TemporaryDirectory(prefix="margin-") as name:
        folder = Path(name)
        (folder / child_process.REQUEST).write_text(json.dumps([job, options]))
        (folder / child_process.INPUT).write_bytes(data)
        (folder / child_process.OUTPUT).touch()
        deadline = time.monotonic() + _MAX_SECONDS
        with subprocess.Popen(
            [sys.executable, *script, name],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # Each thread would reserve memory under the cap.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as child:
            try:
                while child.poll() is None and time.monotonic() < deadline:
                    yield None
                    time.sleep(0.005)
                if child.poll() != 0:
                    return {"fault": "crash"}, b""
            finally:
                child.kill()
        return json.loads((folder / child_process.ANSWER).read_text()), (folder / child_process.OUTPUT).read_bytes()


def archive_fits(data: bytes, max_bytes: int) -> bool:
    """Whether a zip archive unpacks to a sensible size."""
    if data.count(b"PK\1\2") > 10_000:  # Listing an archive builds an object for each of these entries.
        return False
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise InputError(tr("The file is damaged: {cause}.", cause=error)) from error
    return unpacked <= min(max_bytes, 32 * 2**20 + _MAX_PACKING_RATIO * len(data))
