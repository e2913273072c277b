"""Numbers as people read and type them: a true minus sign, and never −0."""

import math
import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from margin_gui.core.errors import InputError, excerpt
from margin_gui.core.i18n import tr

MINUS = "−"
MISSING = "–"
SUPERSCRIPTS = str.maketrans("−0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
NUMBER_PATTERN = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
_TYPED_NUMBER = re.compile(rf"([+-]?{NUMBER_PATTERN})(?:/({NUMBER_PATTERN}))?")
_LARGEST_DENOMINATOR = 1000


def short(value: float | None, digits: int = 4) -> str:
    """At most `digits` significant digits, without trailing zeros. Whole numbers below 1e7 keep every digit."""
    if value is None or math.isnan(value):
        return MISSING
    if math.isinf(value):
        return "∞" if value > 0 else MINUS + "∞"
    text = f"{value:.0f}" if 10**digits - 0.5 <= abs(value) < 1e7 else f"{value + 0.0:.{digits}g}"
    mantissa, _, exponent = text.partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else text).replace("-", MINUS)


def fixed(value: float | None, decimals: int = 3) -> str:
    """A steady number of decimals for live readouts, unless that would hide a small value or stretch a large one."""
    if value is None or not (value == 0 or 10.0 ** (1 - decimals) <= abs(value) < 1e4):
        return short(value, max(decimals, 3))
    return f"{value + 0.0:.{decimals}f}".replace("-", MINUS)


def percent(share: float | None) -> str:
    """Only none and all come out as 0% and 100%. A half goes up, as it does by hand."""
    if share is None:
        return MISSING
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share + 1e-12, 0.001), 0.999):.1%}"


@lru_cache(maxsize=256)
def as_fraction(value: float) -> Fraction | None:
    """The simple fraction that `value` is, but for rounding."""
    if not abs(value) < 1e4:
        return None
    fraction = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    return fraction if abs(fraction - value) <= 1e-13 * abs(value) else None


def exact(value: float, digits: int = 4) -> str:
    """2/3 rather than 0.6667, where the value is a simple fraction whose decimals never end."""
    fraction = as_fraction(value)
    if fraction is None or 10**10 % fraction.denominator == 0:
        return short(value, digits)
    return str(fraction).replace("-", MINUS)


def plain(text: str) -> str:
    """Typed text in lower-case ASCII forms: subscripts, full-width characters and the true minus sign."""
    return unicodedata.normalize("NFKC", text).replace(MINUS, "-").replace("⁄", "/").lower().strip()


def parse_number(text: str) -> float:
    """A decimal, a fraction such as 2/3, or ∞."""
    typed = plain(text)
    if typed in ("inf", "infinity", "∞"):
        return math.inf
    match = _TYPED_NUMBER.fullmatch(typed)
    if not match and _TYPED_NUMBER.fullmatch(typed.replace(",", "")):
        raise InputError(tr("Write “{text}” without commas, and with a point for decimals.", text=excerpt(text, 40)))
    if not match or float(match[2] or 1) == 0 or math.isnan(value := float(match[1]) / float(match[2] or 1)):
        raise InputError(tr("“{text}” is not a number.", text=excerpt(text, 40)))
    return value
