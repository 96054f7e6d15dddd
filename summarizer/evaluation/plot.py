"""Comparisons as bar charts: a row for each set, a column for each measure."""

import warnings
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from summarizer.errors import InputError, MatomeError
from summarizer.evaluation.comparison import Comparison
from summarizer.evaluation.measures import MEASURES

_FORMATS = (".png", ".svg", ".pdf")
# matplotlib's own font has no Japanese, in which a set may be named.
_JAPANESE_FONTS = ("Noto Sans CJK JP", "IPAexGothic", "IPAGothic", "Hiragino Sans", "Yu Gothic", "Meiryo")


def check_plot(path: Path) -> None:
    """Refuse a plot that cannot be made before the evaluation runs, not after."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"Cannot tell the plot's format from the name {path}. End it in {', '.join(_FORMATS)}.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    if find_spec("matplotlib") is None:
        raise MatomeError("Plots need matplotlib. Install it with: pip install 'matome[plot]'")


def save_plot(comparisons: Sequence[Comparison], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.font_manager import get_font_names

    fonts = ["DejaVu Sans", *sorted(set(_JAPANESE_FONTS).intersection(get_font_names()))]
    heights = [1 + 0.3 * len(comparison.methods) for comparison in comparisons]
    figure = Figure(figsize=(13, sum(heights)), layout="constrained")
    rows = figure.subplots(len(comparisons), len(MEASURES), sharey="row", squeeze=False, height_ratios=heights)
    for comparison, row in zip(comparisons, rows, strict=True):
        names = [result.method for result in comparison.methods]
        for (measure, label), axes in zip(MEASURES.items(), row, strict=True):
            estimates = [result.scores[measure] for result in comparison.methods]
            axes.barh(names, [each.mean for each in estimates], color="#7da7d9")
            for place, each in enumerate(estimates):
                if each.interval:
                    axes.plot(each.interval, (place, place), color="black", marker="|")
            axes.set_xlabel(label if measure == "cosine" else f"{label} {comparison.statistic}")
            axes.spines[["top", "right"]].set_visible(False)
        row[0].invert_yaxis()
        title = f"{comparison.name}: {comparison.cases:,} {comparison.task}s"
        row[0].set_title(title, loc="left", fontfamily=fonts, parse_math=False)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure.savefig(path, dpi=150)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
