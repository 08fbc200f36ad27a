"""What all figures share: colours, fonts, panels, legends and saving. pyplot and its global state stay untouched."""

import io
import math
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from imbench.report.document import is_wide, one_line, text_width
from imbench.report.figures.sizes import COLUMN, PAGE

# Okabe and Ito's colours for colour-blind readers, with wine for yellow. Markers and dashes repeat the distinction.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#882255")
GREY = "#9A9A9A"
_MARKERS = "os^DvPX*<>p"
_DASHES = ("-", "--", "-.", (0, (1, 1)), (0, (6, 1)), (0, (3, 1, 1, 1, 1, 1)), (0, (2, 2)), (0, (5, 3)))
_CHINESE_FONTS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Source Han Sans SC", "Microsoft YaHei", "SimHei", "PingFang SC"),
    *("Hiragino Sans GB", "Arial Unicode MS", "WenQuanYi Zen Hei", "WenQuanYi Micro Hei"),
)
_STYLE = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "lines.linewidth": 1.4,
    "lines.markersize": 4.5,
    "text.parse_math": False,  # a $ in a name is a dollar sign
}
_NO_FONT = "Some letters in a figure are in no known font and show as boxes. For Chinese, install Noto Sans CJK."
DPI = 160
_PADDING = 0.03


def colour(series: int) -> str:
    return COLOURS[series % len(COLOURS)]


def marked(series: int) -> dict[str, Any]:
    """8 colours and 11 markers give 88 pairs before one repeats."""
    return {"color": colour(series), "marker": _MARKERS[series % len(_MARKERS)]}


def dashed(series: int) -> dict[str, Any]:
    return {"color": colour(series), "linestyle": _DASHES[series % len(_DASHES)]}


def wrap(text: str, width: int) -> str:
    """Lines of at most `width` columns, broken after a space or a sign where there is one."""
    lines = [""]
    for word in re.findall(r"[^-\s+_/,]*[-\s+_/,]?", one_line(text)):
        for piece in [word] if text_width(word) <= width else word:
            if text_width(lines[-1] + piece.rstrip()) > width:
                lines.append("")
            lines[-1] += piece
    return "\n".join(line.strip() for line in lines)


def panels(count: int, width: float, height: float, most_columns: int = 3) -> tuple[Figure, list[Axes]]:
    """A grid of `count` panels, each of that size in inches, or narrower if a page has no room."""
    rows = math.ceil(count / most_columns)
    columns = math.ceil(count / rows)
    figure = Figure(figsize=(min(columns * width, PAGE), rows * height), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(count)]


def titled_panels(titles: Sequence[str], size: float, aspect: float = 1) -> tuple[Figure, list[Axes]]:
    """A panel fills a column at most. Long titles make the figure taller, not its panels flatter."""
    columns = math.ceil(len(titles) / math.ceil(len(titles) / (3 if len(titles) <= 9 else 4)))
    size = min(size, COLUMN, PAGE / columns)
    titles = [wrap(title, int(10 * size)) for title in titles]
    figure, axes = panels(len(titles), size, aspect * size + 0.16 * max(title.count("\n") for title in titles), columns)
    for panel, title in zip(axes, titles, strict=True):
        panel.set_title(title)
    return figure, axes


def legend_below(figure: Figure, handles: Sequence[Artist], labels: Sequence[str]) -> None:
    """Outside the panels, in as many columns as the figure's width allows."""
    # The space keeps matplotlib from skipping a label that starts with an underscore.
    labels = [" " + wrap(label, 32).replace("\n", "\n ") for label in labels]
    longest = max(text_width(line) for label in labels for line in label.split("\n"))
    fitting = max(1, int(figure.get_figwidth() / (0.42 + 0.066 * longest)))
    columns = math.ceil(len(labels) / math.ceil(len(labels) / fitting))
    spacing: dict[str, Any] = {"handlelength": 2.2, "handletextpad": 0.2, "columnspacing": 0.8, "labelspacing": 0.3}
    figure.legend(handles, labels, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=columns, borderpad=0, **spacing)


@contextmanager
def _one_warning_for_missing_letters() -> Iterator[None]:
    """matplotlib warns of each letter, each time that it is measured."""
    with warnings.catch_warnings(record=True) as caught:
        yield
    for message in dict.fromkeys(_NO_FONT if "missing from" in str(w.message) else str(w.message) for w in caught):
        warnings.warn(message, stacklevel=1)


def _fitted(figure: Figure) -> Bbox:
    """The box around all that it holds, once it is narrow enough for a column or a page, with its type unchanged.

    It is laid out and measured here, where savefig would do both again for each format.
    """
    engine = figure.get_layout_engine()  # without one, the labels lie outside the figure's width
    room = COLUMN if engine and figure.get_figwidth() <= COLUMN else PAGE
    figure.set_figwidth(min(figure.get_figwidth(), room - 2 * _PADDING))
    for tries_left in reversed(range(4)):
        if engine:
            engine.execute(figure)
        box = figure.get_tightbbox(FigureCanvasAgg(figure).get_renderer()).padded(_PADDING)
        narrower = figure.get_figwidth() - (box.width - room) - 0.01
        if box.width <= room or narrower < 1 or not tries_left:
            break
        figure.set_figwidth(narrower)
    figure.set_layout_engine(None)
    return box


def rendered(draw: Callable[[], Figure], formats: Sequence[str]) -> dict[str, bytes]:
    """The figure that `draw` makes, in each format, cropped to all that it holds."""
    installed = set(font_manager.get_font_names())
    fonts = ["DejaVu Sans", *[font for font in _CHINESE_FONTS if font in installed][:1]]
    with matplotlib.style.context(["default", _STYLE | {"font.family": fonts}]), _one_warning_for_missing_letters():
        figure = draw()
        figure.set_dpi(DPI)
        box = _fitted(figure)
        # Publishers refuse Type 3 fonts, but the Chinese ones often cannot be embedded as TrueType.
        chinese = any(is_wide(character) for text in figure.findobj(Text) for character in text.get_text())
        matplotlib.rcParams["pdf.fonttype"] = 3 if chinese else 42
        files = {}
        for name in formats:
            stream = io.BytesIO()
            undated: dict[str, Any] = {"metadata": {"CreationDate": None}} if name == "pdf" else {}
            figure.savefig(stream, format=name, dpi=DPI, bbox_inches=box, **undated)
            files[name] = stream.getvalue()
    return files
