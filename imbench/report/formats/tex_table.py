"""A table as LaTeX floats. They need the packages booktabs, array and graphicx."""

import math

from imbench.report.document import Entry, Number, Table
from imbench.report.formats.tex_layout import (
    COLUMN,
    NARROW,
    ROW_GAP,
    WIDE,
    Column,
    Layout,
    entry_width,
    in_a_column,
    on_page,
)
from imbench.report.formats.tex_measure import pieces
from imbench.report.formats.tex_text import BREAK, citation, escape, prose


def for_wide_page(table: Table, label: str) -> str:
    return _floats(in_a_column(table) or on_page(table, WIDE), label)


def for_any_page(table: Table, label: str) -> str:
    """Where a narrow page costs the table lines or floats, it is set twice, and LaTeX takes the one that fits."""
    if layouts := in_a_column(table):
        return _floats(layouts, label)
    wide, narrow = on_page(table, WIDE), on_page(table, NARROW)
    if _cost(wide) == _cost(narrow):
        return _floats(narrow, label)
    return "\n".join(
        [
            rf"\ifdim\textwidth>{WIDE.width - 1}pt % The table for a page of two columns.",
            _floats(wide, label),
            r"\else % The same table for a narrower page.",
            _floats(narrow, label),
            r"\fi",
        ]
    )


def _cost(layouts: list[Layout]) -> tuple[int, bool, bool]:
    return len(layouts), layouts[0].style.stacked, layouts[0].style.headings == "turned"


def _floats(layouts: list[Layout], label: str) -> str:
    table = layouts[0].table
    caption = " ".join(map(prose, table.full_caption or [table.caption])).removesuffix(".")
    heads = [rf"\caption{{{caption}.}}\label{{tab:{label}}}"]
    heads += [rf"\caption{{{prose(table.caption)} (Table~\ref{{tab:{label}}}, continued).}}"] * (len(layouts) - 1)
    return "\n".join(map(_float, layouts, heads))


def _float(layout: Layout, caption: str) -> str:
    table, style = layout.table, layout.style
    columns = "".join(_specification(layout, i) for i in range(len(table.header)))
    gap = style.gap
    if layout.width > COLUMN.width + 0.01:
        kind, grid, opening = "table*", "tabular*", rf"{{\linewidth}}{{@{{\extracolsep{{\fill}}}}{columns}@{{}}}}"
    else:
        kind, grid, opening = "table", "tabular", f"{{@{{}}{columns}@{{}}}}"
        gap = min(12, gap + (COLUMN.width - layout.width) // len(table.header))
    notes = list(map(prose, table.notes))
    if sources := [prose(source) for source in table.sources if citation(source)]:
        notes.append(f"Sources: {', '.join(sources)}.")
    between = f"\n\\addlinespace[{ROW_GAP}pt]\n" if layout.spaced else "\n"
    return "\n".join(
        [
            rf"\begin{{{kind}}}[tp]",
            caption,
            rf"\centering\linespread{{1}}\fontsize{{{style.size}}}{{{style.leading}}}\selectfont"
            rf"\setlength{{\tabcolsep}}{{{gap / 2:g}pt}}",
            rf"\begin{{{grid}}}{opening}",
            r"\toprule",
            " & ".join(_heading(layout, i) for i in range(len(table.header))) + r" \\",
            r"\midrule",
            between.join(_row(layout, row) for row in table.rows),
            *([r"\midrule", *(_row(layout, row) for row in table.footer)] if table.footer else []),
            r"\bottomrule",
            rf"\end{{{grid}}}",
            *(rf"\par\smallskip{{\raggedright {note}\par}}" for note in notes),
            rf"\end{{{kind}}}",
        ]
    )


def _specification(layout: Layout, position: int) -> str:
    column = layout.columns[position]
    if column.wraps:  # a share of the line, so that it gains from a wider page
        share = math.floor(1000 * column.width / layout.width) / 1000
        return rf">{{\raggedright\arraybackslash}}p{{{share}\linewidth}}"
    if position < layout.table.text_columns:
        return "l"
    return rf"r<{{\hspace{{{column.overhang:.1f}pt}}}}" if column.overhang else "r"


def _heading(layout: Layout, position: int) -> str:
    column, is_text = layout.columns[position], position < layout.table.text_columns
    turned = layout.style.headings == "turned" and not is_text
    text = r"\\".join(map(escape, column.heading))
    if len(column.heading) > 1:
        side = "l" if is_text or turned or column.wraps else "r"
        text = rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{text}\end{{tabular}}"
    return rf"\rotatebox{{90}}{{{text}}}" if turned else text


def _row(layout: Layout, row: list[Entry]) -> str:
    spreads = [entry.spread if layout.style.stacked and isinstance(entry, Number) else "" for entry in row]
    cells = [
        _number(entry, layout.style.stacked) if isinstance(entry, Number) else _text(layout, entry, column)
        for entry, column in zip(row, layout.columns, strict=True)
    ]
    if not any(spreads):
        return " & ".join(cells) + r" \\"
    if layout.line_count(row[0], layout.columns[0]) == 2:  # its second line hangs beside the deviations
        cells[0] = rf"\leavevmode\smash{{\parbox[t]{{\hsize}}{{\raggedright {cells[0]}}}}}"
    below = (spread and rf"$\pm${spread}" for spread in spreads)
    return " & ".join(cells) + " \\\\\n" + " & ".join(below) + r" \\"


def _text(layout: Layout, text: str, column: Column) -> str:
    if not column.wraps or entry_width(text, layout.style) <= column.width:
        return escape(text)
    breakable = BREAK.join(pieces(text, column.width, layout.style.size)).replace(f" {BREAK}", " ")
    return escape(breakable) + citation(text).replace("~", " ")


def _number(number: Number, stacked: bool) -> str:
    mean = number.mean.replace("-", "$-$").replace("–", "--")
    spread = rf"$\pm${number.spread}" if number.spread and not stacked else ""
    marks = rf"\rlap{{\textsuperscript{{{escape(number.marks)}}}}}" if number.marks else ""
    return (rf"\textbf{{{mean}}}" if number.best else mean) + spread + marks
