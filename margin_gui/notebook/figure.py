"""What `fit.figure` returns."""

import io
import os
from pathlib import Path
from typing import Any

from margin_gui.core.errors import InputError
from margin_gui.files.disk import write_atomically
from margin_gui.models.multiclass import AnyFit
from margin_gui.notebook.own_process import in_own_process


class Figure:
    """A fit with the options of `margin-gui render`. It is drawn when it is saved or shown."""

    def __init__(self, fit: AnyFit, /, **options: Any) -> None:
        from margin_gui.cli.keywords import render_flags  # A program that only fits does not wait for the figures.

        self._fit, self._flags = fit, render_flags(options)
        self._drawn: dict[str, bytes] = {}

    def __repr__(self) -> str:
        return f"<Figure of {' '.join([self._fit.choice.name, *self._flags])}>"

    def save(self, path: str | os.PathLike[str]) -> None:
        """The ending sets the format: .png, .svg, .pdf or .gif."""
        from margin_gui.figures.page.export_options import Format

        path = Path(path).expanduser()
        write_atomically(path, self._bytes(Format.of(path)))

    def _repr_png_(self) -> bytes:
        return self._bytes("png")

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, bytes], dict[str, Any]]:
        """Tells Jupyter the figure's own width, or it would grow with the resolution."""
        from PIL import Image

        from margin_gui.figures.page.export_options import SCREEN_DPI

        try:
            png = self._repr_png_()
        except InputError:
            return {}, {}  # Jupyter asks `_repr_png_` next, and would show the message twice.
        image = Image.open(io.BytesIO(png))
        width = round(image.width / image.info["dpi"][0] * SCREEN_DPI)
        return {"image/png": png}, {"image/png": {"width": width}}

    def _bytes(self, format: str) -> bytes:
        from margin_gui.cli.keywords import figure_bytes

        if format not in self._drawn:
            shared = "--subject=window" not in self._flags  # A window takes over its process.
            self._drawn[format] = in_own_process(figure_bytes, self._fit, self._flags, format, shared=shared)
        return self._drawn[format]
