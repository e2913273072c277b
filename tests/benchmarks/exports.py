"""Times each export, the figures beside matplotlib: python -m tests.benchmarks.exports"""

import io
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from margin_gui.core.generators import generate
from margin_gui.core.scene import Scene
from margin_gui.core.steps import finish
from margin_gui.explain.exports import WRITERS
from margin_gui.figures.canvas.picture import solved
from margin_gui.figures.page.export_options import USUAL_SIZE, Export, Format
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.stage import Stage
from margin_gui.models.registry import choose
from margin_gui.render.application import start_qt
from margin_gui.render.formats.export_file import export_bytes
from tests.benchmarks.timing import duration, in_turns, print_table, ratio, timed

SIZES = (200, 2_000, 20_000, 200_000)


def staged(size: int, model: str = "soft") -> Stage:
    """Solved beforehand, because the peer solves nothing."""
    return finish(solved(Stage(Scene(generate("overlapping", size), choose(model))), *USUAL_SIZE.layout))


def ours(stage: Stage, export: Export) -> bytes:
    # Other points each time, or the picture would reuse its last layout.
    points = stage.scene.points.take(np.arange(len(stage.scene.points)))
    fit = replace(stage.best, points=points)
    answer = replace(stage.answer, question=replace(stage.answer.question, points=points), fits=(fit,))
    return finish(
        export_bytes(replace(stage, scene=replace(stage.scene, points=points), answer=answer), export, PanelSettings())
    )


def theirs(stage: Stage, export: Export) -> bytes:
    """The points, the two sides, the three lines and a legend, at the same size."""
    size, points, line = export.size, stage.scene.points, stage.line
    figure = Figure((size.width, size.height))
    axes = figure.add_subplot(aspect="equal", adjustable="datalim", xlabel="x1", ylabel="x2")
    for label, marker in ((1, "o"), (-1, "x")):
        axes.plot(*points.X[points.y == label].T, marker, markersize=4, label=f"{label:+}")
    x2 = np.array(axes.get_ylim())
    for level, style in ((0, "k-"), (1, "C0--"), (-1, "C1--")):
        x1 = (level - line.b - line.w2 * x2) / line.w1
        axes.plot(x1, x2, style, label=f"f = {level}")
        if level:
            axes.fill_betweenx(x2, x1, points.X[:, 0].max() * level, alpha=0.08)
    axes.grid()
    axes.legend(loc="upper left")
    stream = io.BytesIO()
    figure.savefig(stream, format=export.format, dpi=size.dpi)
    return stream.getvalue()


def figure_rows() -> Iterator[list[str]]:
    larger = Export(size=replace(USUAL_SIZE, dpi=USUAL_SIZE.dpi * 10**0.5))
    cases = [(format.name, size, Export(format)) for format in (Format.PNG, Format.SVG, Format.PDF) for size in SIZES]
    for name, size, export in [*cases, ("PNG, ten times the pixels", SIZES[0], larger)]:
        mine, peer = in_turns(*(partial(draw, staged(size), export) for draw in (ours, theirs)))
        weights = (f"{len(each.result) / 1000:,.0f} kB" for each in (mine, peer))
        yield [
            name,
            f"{size:,}",
            *map(duration, (mine.seconds, peer.seconds)),
            ratio(peer.seconds / mine.seconds),
            *weights,
        ]


def growth_rows() -> Iterator[list[str]]:
    gif = Export(Format.GIF, size=USUAL_SIZE.suiting(Format.GIF))
    jobs = {
        "GIF of training": (200, "logistic", partial(ours, export=gif)),
        "GIF of a sweep": (200, "soft", partial(ours, export=replace(gif, film="C"))),
        **{
            end: (20_000, "soft", lambda stage, end=end: finish(WRITERS[end](stage.scene, stage.best)))
            for end in WRITERS
        },
    }
    for name, (size, model, job) in jobs.items():
        small, large = (timed(partial(job, staged(count, model))).seconds for count in (size, 10 * size))
        yield [name, f"{size:,}", duration(small), duration(large), ratio(large / small)]


def main() -> None:
    start_qt(needs_display=False)
    print_table(["Figure", "Points", "Margin", "matplotlib", "Faster by", "Our file", "Theirs"], figure_rows())
    print()
    print_table(["Export", "Points", "Time", "With ten times the points", "Growth"], growth_rows())


if __name__ == "__main__":
    main()
