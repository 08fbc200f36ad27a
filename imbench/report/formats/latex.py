"""A whole LaTeX document. Each table can be pasted into a paper that loads booktabs, array, graphicx and float."""

import math
import re
from itertools import accumulate, groupby
from pathlib import Path

from imbench.report.document import Bibliography, Block, Bullets, Entry, Heading, Paragraph, Picture, Table, text_width
from imbench.report.formats.links import link
from imbench.report.formats.tex_text import escape, font_preamble, needs_xelatex

_PREAMBLE = r"""\usepackage[margin=2cm]{geometry}
\usepackage{array,booktabs,float,graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\emergencystretch}{4em}
\raggedbottom"""
_SHRINK = r"\ifdim\width>\linewidth\linewidth\else\width\fi"
_LINES_PER_PAGE = 42
_EM_PER_CHARACTER = 0.55


def render(blocks: list[Block], folder: Path) -> str:
    """`folder` is where the document will be compiled, for the paths of figures."""
    body = "\n\n".join(_block(block, folder) for block in blocks)
    head = [r"\documentclass[a4paper]{article}", font_preamble(body), _PREAMBLE, r"\begin{document}"]
    if needs_xelatex(body):
        head = ["% !TeX program = xelatex", "% pdflatex lacks some of this document's letters.", *head]
    return "\n".join([*head, "", body, "", r"\end{document}", ""])


def _block(block: Block, folder: Path) -> str:
    match block:
        case Heading(text, level):
            return rf"\{'sub' * (level - 1)}section*{{{_prose(text)}}}"
        case Paragraph(text):
            return _prose(text)
        case Bullets(items):
            return _bullets(items)
        case Picture():
            return _figure(block, folder)
        case Bibliography(citations, bibtex):
            return "\n".join([_bullets(citations), "", r"\iffalse % BibTeX entries for your .bib file", bibtex, r"\fi"])
        case Table():
            return _tables(block)


def _prose(text: str) -> str:
    return escape(text, breakable=True)


def _bullets(items: list[str]) -> str:
    return "\n".join([r"\begin{itemize}", *(rf"\item {_prose(item)}" for item in items), r"\end{itemize}"])


def _figure(picture: Picture, folder: Path) -> str:
    """Skipped if the file is not there, so that the document compiles wherever it is copied."""
    path = link(picture.path.with_suffix(".pdf"), folder)
    if re.search(r'[%#{}\\^~$&"\x00-\x1f]', path):  # TeX cannot name such a folder
        path = f"figures/{picture.path.stem}.pdf"
    return "\n".join(
        [
            rf"\IfFileExists{{{path}}}{{\begin{{figure}}[H]\centering",
            rf"\sbox0{{\includegraphics{{{path}}}}}",
            r"\includegraphics[width=\ifdim\wd0>\linewidth\linewidth\else\wd0\fi,height=0.8\textheight,keepaspectratio]"
            f"{{{path}}}",
            rf"\caption{{{_prose(picture.caption)}}}",
            r"\end{figure}}{}",
        ]
    )


def _length(entry: Entry) -> int:
    return text_width(entry if isinstance(entry, str) else entry.text)


def _column_limits(table: Table) -> list[int | None]:
    """The width in characters at which each column of words wraps, None where it need not."""
    limit = 30 if table.text_columns < 3 else 44
    longest = (max(_length(row[i]) for row in table.rows + table.footer) for i in range(table.text_columns))
    return [limit if length > limit else None for length in longest]


def _tables(table: Table) -> str:
    """A float cannot break across pages, so a long table becomes several."""
    limits = _column_limits(table)
    heights = [
        max(math.ceil(1.2 * (_length(row[i]) or 1) / limit) if limit else 1 for i, limit in enumerate(limits))
        for row in table.rows
    ]
    spacing = len(heights) / 2 if table.text_columns > 2 else 0
    per_page = sum(heights) / math.ceil((sum(heights) + spacing) / _LINES_PER_PAGE)
    placed = zip(accumulate(heights), table.rows, strict=True)
    pages = [[row for _, row in page] for _, page in groupby(placed, lambda pair: (pair[0] - 0.5) // per_page)]
    floats = []
    for number, rows in enumerate(pages):
        footer, notes = (table.footer, table.notes) if number == len(pages) - 1 else ([], [])
        caption = f"{table.caption} (continued)" if number else table.caption
        page = Table(caption, table.header, rows, footer, notes, table.text_columns)
        floats.append(_table(page, limits))
    return "\n\n".join(floats)


def _table(table: Table, limits: list[int | None]) -> str:
    def line(row: list[Entry]) -> str:
        return " & ".join(_entry(entry, i < len(limits) and bool(limits[i])) for i, entry in enumerate(row)) + r" \\"

    words = (rf">{{\raggedright\arraybackslash}}p{{{_em(limit)}}}" if limit else "l" for limit in limits)
    return "\n".join(
        [
            r"\begin{table}[H]\centering\small",
            rf"\caption{{{_prose(table.caption)}}}\smallskip",
            rf"\resizebox{{{_SHRINK}}}{{!}}{{%",
            rf"\begin{{tabular}}{{{''.join(words)}{'r' * (len(table.header) - len(limits))}}}",
            r"\toprule",
            " & ".join(map(_heading, table.header)) + r" \\",
            r"\midrule",
            ("\n\\addlinespace\n" if table.text_columns > 2 else "\n").join(map(line, table.rows)),
            *([r"\midrule", *map(line, table.footer)] if table.footer else []),
            r"\bottomrule",
            r"\end{tabular}}",
            *(rf"\par\smallskip{{\footnotesize {_prose(note)}\par}}" for note in table.notes),
            r"\end{table}",
        ]
    )


def _em(characters: int) -> str:
    return f"{characters * _EM_PER_CHARACTER:.1f}em"


def _heading(text: str) -> str:
    return escape(text) if _length(text) <= 22 else rf"\parbox[b]{{{_em(17)}}}{{\raggedleft {_prose(text)}}}"


def _entry(entry: Entry, wraps: bool) -> str:
    if isinstance(entry, str):
        return escape(entry, breakable=wraps)
    number = entry.text.replace("-", "$-$").replace("±", r"$\pm$").replace("–", "--")
    marks = rf"\textsuperscript{{{escape(entry.marks)}}}" if entry.marks else ""
    return (rf"\textbf{{{number}}}" if entry.best else number) + marks
