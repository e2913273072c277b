"""Readings of this process's memory, on Linux with glibc."""

import ctypes
import re
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QApplication


class Reading(NamedTuple):
    resident: float  # MB, all told
    files: float  # MB of that which are mapped libraries and fonts
    live: float  # MB that malloc has handed out
    blocks: int  # Python's small objects, which do not come from malloc
    widgets: int

    def __str__(self):
        return (
            f"{self.resident:.1f} MB resident ({self.files:.1f} of files), {self.live:.2f} MB live, "
            f"{self.blocks:,.0f} Python blocks, {self.widgets:.0f} widgets"
        )


class _MallocInfo(ctypes.Structure):
    _fields_ = [
        (name, ctypes.c_size_t)
        for name in "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost".split()  # noqa: SIM905
    ]


def read_memory():
    kilobytes = dict(re.findall(r"(\w+):\s+(\d+) kB", Path("/proc/self/status").read_text()))
    resident, files = (int(kilobytes[name]) * 1024 / 1e6 for name in ("VmRSS", "RssFile"))
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = _MallocInfo
    heap = mallinfo()
    live = (heap.uordblks + heap.hblkhd) / 1e6
    return Reading(resident, files, live, sys.getallocatedblocks(), len(QApplication.allWidgets()))


def open_fonts():
    """How many times each font file is mapped."""
    return Counter(re.findall(r"[^/]+\.(?:ttf|ttc|otf)$", Path("/proc/self/maps").read_text(), re.MULTILINE))
