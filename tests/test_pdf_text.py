"""What a reader gets who copies text out of a PDF."""

import re
import shutil
import subprocess

import pytest

from margin_gui.cli import main
from margin_gui.render.formats.vector import pdf_painter
from margin_gui.render.images import contents, memory_file
from margin_gui.render.text.fonts import font

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler's pdftotext")
RADICAL = re.compile("[\u2e80-\u2fdf]")


def copied(pdf):
    reader = subprocess.run(
        ["pdftotext", "-raw", "-enc", "UTF-8", "-", "-"], input=pdf, capture_output=True, check=True
    )
    assert reader.stderr == b""  # it reports a damaged file here
    return reader.stdout.decode()


def written(lines, bold=False):
    buffer = memory_file()
    with pdf_painter(buffer, 1300, 20 * len(lines) + 20) as (painter, _):
        painter.setFont(font(12, bold))
        for number, line in enumerate(lines, 1):
            painter.drawText(10, 20 * number, line)
    return contents(buffer)


@pytest.mark.parametrize("bold", [False, True])
def test_every_everyday_character_copies_as_itself(qt, bold):
    rows = [bytes(byte for cell in range(0xA1, 0xFF) for byte in (row, cell)) for row in range(0xB0, 0xF8)]
    lines = [row.decode("gb2312", "ignore") for row in rows]
    assert copied(written(lines, bold)).split() == lines


@pytest.mark.parametrize("text", ["支", "长", "〈支持向量〉，《方法》。“门”：（一）、二；！？"])
def test_a_lone_character_and_punctuation_copy_as_themselves(qt, text):
    assert "".join(copied(written([text])).split()) == text


def test_a_space_is_not_a_tab(qt):
    pdf = written(["a b"])  # pdftotext reads a tab as a space, so look at the map itself
    assert b"<0020>" in pdf and b"<0009>" not in pdf


def test_a_chinese_figure_copies_as_ordinary_characters(qt, tmp_path):
    path = tmp_path / "figure.pdf"
    assert main(["render", "-o", str(path), "--lang", "zh", "--title", "花瓣长度"]) == 0
    text = copied(path.read_bytes())
    assert "支持向量" in text and "花瓣长度" in text and not RADICAL.search(text)


def test_a_chinese_handout_copies_as_ordinary_characters(qt, tmp_path):
    path = tmp_path / "handout.pdf"
    assert main(["lessons", "--handout", "support-vectors", "-o", str(path), "--lang", "zh"]) == 0
    text = copied(path.read_bytes())
    assert "支持向量" in text and not RADICAL.search(text)
