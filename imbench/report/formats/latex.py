"""LaTeX: a whole document, or a file for each table, figure and passage, for a paper to input."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from imbench.report.document import Bibliography, Block, Bullets, Heading, Paragraph, Picture, Table
from imbench.report.figures.sizes import COLUMN, TALLEST
from imbench.report.formats import tex_table
from imbench.report.formats.links import link, slug
from imbench.report.formats.tex_text import font_preamble, needs_xelatex, prose

_PREAMBLE = r"""\usepackage[margin=1.6cm]{geometry}
\usepackage{array,booktabs,graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\belowcaptionskip}{0.5em}
\setlength{\emergencystretch}{4em}
\raggedbottom
% Here, tables and figures stay under their headings. Pasted into a paper, they float.
\makeatletter
\newcommand{\inplace}[2]{\renewenvironment{#1}[1][]
  {\par\medskip\begin{minipage}{\linewidth}\def\@captype{#2}}{\end{minipage}\par\medskip}}
\makeatother
\inplace{table}{table}\inplace{table*}{table}\inplace{figure}{figure}\inplace{figure*}{figure}"""
_NEEDS = "% Written by imbench. Needs \\usepackage{array,booktabs,graphicx} and references.bib.\n"
_UNNAMEABLE = re.compile(r'[%#{}\\^~$&"\x00-\x1f]')


def render(blocks: list[Block], folder: Path, experiments: Mapping[str, str] = {}) -> str:
    """`folder` is where the document will be compiled, for the paths of figures."""
    body = "\n\n".join(_in_document(block, label, folder) for label, block in _labelled(blocks, experiments))
    head = [r"\documentclass[a4paper]{article}", font_preamble(body), _PREAMBLE, r"\begin{document}"]
    if needs_xelatex(body):
        head = ["% !TeX program = xelatex", "% pdflatex lacks some of this document's letters.", *head]
    return "\n".join([*head, "", body, "", r"\end{document}", ""])


def pieces(blocks: list[Block], folders: Sequence[str], experiments: Mapping[str, str]) -> dict[str, str]:
    """Each file's name and text. `folders` are the ways to the figures from where a paper may be compiled."""
    files = defaultdict(list)
    for label, block in _labelled(blocks, experiments):
        match block:
            case Table():
                files[label].append(_NEEDS + tex_table.for_any_page(_shortened(block), label))
            case Picture():
                files[label].append(_NEEDS + _figure(block, folders))
            case Paragraph() | Bullets():
                files[label].append(_passage(block))
    return {f"{label}.tex": "\n\n".join(texts) + "\n" for label, texts in files.items()}


def _labelled(blocks: list[Block], experiments: Mapping[str, str]) -> Iterator[tuple[str, Block]]:
    """A label begins with its experiment's name, which `experiments` gives by title. Text goes by its heading."""
    experiment, heading = "", ""
    taken = {block.path.stem for block in blocks if isinstance(block, Picture)}
    for block in blocks:
        if isinstance(block, Heading):
            experiment, heading = experiments.get(block.text, experiment), block.text
        if isinstance(block, Table):
            wanted = slug(f"{experiment} {block.name or block.caption}")
            label = next(name for n in count(1) if (name := f"{wanted}-{n}" if n > 1 else wanted) not in taken)
            taken.add(label)
            yield label, block
        else:
            yield block.path.stem if isinstance(block, Picture) else f"{slug(f'{experiment} {heading}')}-text", block


def _shortened(table: Table) -> Table:
    short = table.short_names
    rows = [[short.get(first, first) if isinstance(first, str) else first, *rest] for first, *rest in table.rows]
    return replace(table, header=[short.get(name, name) for name in table.header], rows=rows)


def _in_document(block: Block, label: str, folder: Path) -> str:
    match block:
        case Heading(text, level):
            return rf"\{'sub' * (min(level, 3) - 1)}section*{{{prose(text)}}}"
        case Paragraph() | Bullets():
            return _passage(block)
        case Picture():
            # Skipped if the file is not there, so that the document compiles wherever it is copied.
            way = link(block.path.parent, folder)
            way = "figures" if _UNNAMEABLE.search(way) else way
            return rf"\IfFileExists{{{way}/{label}.pdf}}{{{_figure(block, [way])}}}{{}}"
        case Bibliography():
            return _bibliography(block)
        case Table():
            return tex_table.for_wide_page(block, label)


def _passage(block: Paragraph | Bullets) -> str:
    if isinstance(block, Paragraph):
        return rf"{{\sloppy {prose(block.text)}\par}}"
    items = (rf"\item {prose(item)}" for item in block.items)
    return "\n".join([r"\begin{itemize}\sloppy", *items, r"\end{itemize}"])


def _bibliography(sources: Bibliography) -> str:
    """Set in place, so that the document needs no run of BibTeX."""
    keys = re.findall(r"^@\w+\{(.+),$", sources.bibtex, re.MULTILINE)
    items = (rf"\bibitem{{{key}}} {prose(text)}" for key, text in zip(keys, sources.citations, strict=True))
    listed = [r"{\renewcommand{\section}[2]{}\begin{thebibliography}{99}", *items, r"\end{thebibliography}}"]
    return "\n".join([*listed, "", r"\iffalse % BibTeX entries for your .bib file", sources.bibtex, r"\fi"])


def _figure(picture: Picture, folders: Sequence[str]) -> str:
    """At the size that it was drawn for, unless the page is smaller."""
    pdf = picture.path.with_suffix(".pdf")
    width, height = map(float, re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", pdf.read_bytes())[0])
    kind = "figure*" if width > 72 * COLUMN + 1 else "figure"
    size = rf"width=\ifdim\linewidth<{width:.0f}bp\linewidth\else {width:.0f}bp\fi"
    if height > 72 * TALLEST * 0.75:
        size += r",height=0.88\textheight,keepaspectratio"
    ways = "".join(f"{{{folder}/}}" for folder in folders if not _UNNAMEABLE.search(folder))
    return "\n".join(
        [
            rf"\begin{{{kind}}}[tp]",
            rf"\centering\graphicspath{{{ways}}}",
            rf"\includegraphics[{size}]{{{pdf.name}}}",
            rf"\caption{{{prose(picture.caption)}}}\label{{fig:{pdf.stem}}}",
            rf"\end{{{kind}}}",
        ]
    )
