"""The mouse tools and their settings."""

from dataclasses import dataclass
from enum import Enum


class Tool(Enum):
    ADD = "add"
    SPRAY = "spray"
    SELECT = "select"
    ERASE = "erase"
    PROBE = "probe"


@dataclass(frozen=True)
class Tools:
    tool: Tool = Tool.ADD
    label: int = 1  # the class that a click adds; a right-click adds the other
    snap: bool = False
    spray_radius: float = 36.0
