"""A lesson's text is plain, but for $…$ around a formula, $$…$$ around one on its own line, and blank lines."""

import re
from typing import NamedTuple

from margin_gui.core.notes import INLINE_FORMULA, Span

MAX_FORMULAS = 40  # in one text; each takes milliseconds to set

_PART = re.compile(rf"\\\$|\$\$(?P<display>[^$]+)\$\$|{INLINE_FORMULA}|(?P<blank>\n\s*\n)")


class Paragraph(NamedTuple):
    spans: list[Span]
    is_display: bool = False  # one formula, centred


def blocks(text: str) -> list[Paragraph]:
    found, position, formulas = [Paragraph([])], 0, 0
    for match in _PART.finditer(text):
        spans, formula = found[-1].spans, match["display"] or match["inline"]
        spans.append(Span(text[position : match.start()]))
        position, formulas = match.end(), formulas + bool(formula)
        if match["blank"]:
            found.append(Paragraph([]))
        elif not formula or formulas > MAX_FORMULAS:
            spans.append(Span(match[0] if formula else "$"))
        elif match["inline"]:
            spans.append(Span(formula, True))
        else:
            found += [Paragraph([Span(formula.strip(), True)], True), Paragraph([])]
    found[-1].spans.append(Span(text[position:]))
    return [_trimmed(block) for block in found if any(span.text.strip() for span in block.spans)]


def _trimmed(block: Paragraph) -> Paragraph:
    block.spans[0] = block.spans[0]._replace(text=block.spans[0].text.lstrip())
    block.spans[-1] = block.spans[-1]._replace(text=block.spans[-1].text.rstrip())
    return block
