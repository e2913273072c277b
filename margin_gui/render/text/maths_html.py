"""Sections of working as Qt rich text, in the typeface of the formulas."""

import re
from functools import lru_cache
from html import escape
from itertools import count, groupby

from margin_gui.core.numbers import SUPERSCRIPTS
from margin_gui.explain.maths.writing import Equality, Formula, Section
from margin_gui.figures.marks.theme import Theme
from margin_gui.render.text import fonts

MATHS_SIZE = 15
# The maths font leaves room for tall brackets, so lines get a fixed height and superscripts another font.
_LINE, _PROSE_LINE = 21, 18
_LONGEST_UNBROKEN = 30  # characters
_VARIABLE = re.compile(r"(?<![A-Za-z'])[A-Za-z](?![A-Za-z\d])|[α-ω]")


@lru_cache(maxsize=4)
def style_sheet(theme: Theme, zoom: float = 1.0) -> str:
    def px(length: float) -> str:
        return f"{round(length * zoom)}px"

    return f"""
    p {{ margin: {px(2)} 0; color: {theme.muted}; }}
    .title, .first, .prose {{ line-height: {px(_PROSE_LINE)}; -qt-line-height-type: fixed; }}
    .title, .first {{ color: {theme.ink}; font-weight: 600; margin-bottom: {px(3)}; }}
    .title {{ margin-top: {px(16)}; }}
    .formula {{ margin: {px(3)} 0 {px(3)} {px(8)}; }}
    td, .symbol {{ font-family: {fonts.maths_families()}; font-size: {px(MATHS_SIZE)}; }}
    td {{ color: {theme.ink}; line-height: {px(_LINE)}; -qt-line-height-type: fixed; }}
    sup {{ font-family: '{fonts.families()[0]}', {fonts.maths_families()}; }}
    .remark {{ font-size: {px(MATHS_SIZE - 1)}; color: {theme.muted}; }}
    """


def sections_html(sections: list[Section], aside: str = "") -> str:
    """The formulas are images named 0, 1 and so on. `aside` is rich text to follow the first title."""
    parts: list[str] = []
    images = count()
    for section in sections:
        title = _raised(_prose(section.title))
        parts.append(f'<p class="title">{title}</p>' if parts else f'<p class="first">{title}{aside}</p>')
        for are_steps, entries in groupby(section.entries, lambda entry: isinstance(entry, Equality)):
            rows = [
                _row(entry)
                if isinstance(entry, Equality)
                else f'<p class="formula"><img src="{next(images)}"></p>'
                if isinstance(entry, Formula)
                else f'<p class="prose">{_prose(entry)}</p>'
                for entry in entries
            ]
            parts += ['<table cellspacing="0" cellpadding="0">', *rows, "</table>"] if are_steps else rows
    return "".join(parts)


def with_italics(text: str) -> str:
    """For the maths font, in which γ cannot be taken for y. Lone letters are variables; words stay upright."""
    return _VARIABLE.sub(lambda letter: _italic(letter[0]), text)


def _prose(text: str) -> str:
    """A relation such as γ̂ ≥ 1 stays on one line."""
    runs = fonts.runs(re.sub(r" ([=≈≥≤<>]) ", "\xa0\\1\xa0", text))
    return "".join(f'<span class="symbol">{piece}</span>' if is_maths else escape(piece) for piece, is_maths in runs)


@lru_cache(maxsize=256)
def _row(step: Equality) -> str:
    """Names align at their relation signs, and a long line breaks before one."""
    pieces = re.split(r" (?=[=≈] )", step.text)
    text = " ".join(_maths(_breakable(piece)) for piece in pieces)
    if step.remark:
        remark = _maths(_breakable(step.remark))
        text += f'&nbsp;&nbsp; <span class="remark">{remark}</span>'
    name = _maths(step.name.replace(" ", "\xa0"))
    return f'<tr><td align="right" style="white-space:nowrap">{name}&nbsp;</td><td>{text}</td></tr>'


def _breakable(piece: str) -> str:
    """A short piece stays whole, and a long one may break before a sign or after a factor."""
    if len(piece) <= _LONGEST_UNBROKEN:
        return piece.replace(" ", "\xa0").replace("/", "/\u2060").replace("-", "-\u2060")
    return re.sub(r"([=≈+−,]) ", "\\1\xa0", piece).replace("·", "·\u200b", piece.count("·") * (" + " not in piece))


def _maths(text: str) -> str:
    return _raised(with_italics(escape(text, quote=False)))


def _raised(text: str) -> str:
    """Qt raises text once only, so a power within a power takes the font's own small digits."""
    text = re.sub(r"(\^\{[^{}]*)\^\{([^{}]*)\}", lambda inner: inner[1] + inner[2].translate(SUPERSCRIPTS), text)
    return re.sub(r"\^\{([^{}]*)\}", r"<sup>\1</sup>", text)


def _italic(letter: str) -> str:
    """A maths font keeps its italics in a block of their own."""
    first, italic_first = ("α", "𝛼") if letter >= "α" else ("a", "𝑎") if letter >= "a" else ("A", "𝐴")
    return "ℎ" if letter == "h" else chr(ord(italic_first) + ord(letter) - ord(first))
