"""Redraws docs/gallery by running the commands in docs/gallery.md: `python -m tests.tools.gallery [NAME…]`."""

import contextlib
import re
import shlex
import sys
import tempfile
from pathlib import Path

from PIL import Image

from margin_gui.cli import main

PAGE = Path(__file__).parents[2] / "docs" / "gallery.md"
FOLDER = PAGE.with_suffix("")
DPI = 192  # twice a screen's, and the page shows each picture at its printed size


def commands():
    """The words of each command after `margin-gui`, by the name of its picture."""
    text = PAGE.read_text(encoding="utf-8").replace("\\\n", "")
    found = [shlex.split(line) for line in re.findall(r"^margin-gui (.*)", text, re.MULTILINE)]
    return {Path(words[-1]).stem: words for words in found}


def draw(words, path):
    """Only the output, which is the last word, is changed."""
    with contextlib.chdir(FOLDER):
        assert main([*words[:-1], str(path)]) == 0, f"{words[-1]} was refused"


def small_copy(path):
    with Image.open(path) as image:
        size = [round(side * DPI / image.info["dpi"][0]) for side in image.size]
        small = image.convert("RGB").resize(size, Image.Resampling.BOX)
    return small.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)


if __name__ == "__main__":
    every = commands()
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or every:
            draw(every[name], path := Path(scratch) / f"{name}.png")
            small_copy(path).save(FOLDER / path.name, optimize=True)
