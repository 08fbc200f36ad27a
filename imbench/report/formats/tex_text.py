"""Any text as LaTeX source that prints it, in any class and font encoding and with no package."""

import re
import unicodedata

from imbench import references
from imbench.report.document import Cited, is_wide, one_line

_GREEK = {
    letter: name if letter.islower() else name.capitalize()
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
    for name in [unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")]
}
_MATHS = (
    _GREEK
    | {"±": "pm", "×": "times", "≤": "le", "≥": "ge", "≈": "approx", "≠": "ne", "√": "surd", "∞": "infty"}
    | {"→": "to", "↑": "uparrow", "↓": "downarrow"}
)
# The default encoding, OT1, lacks these.
_T1_SYMBOLS = {"Ð": "DH", "ð": "dh", "Þ": "TH", "þ": "th", "Đ": "DJ", "đ": "dj", "Ŋ": "NG", "ŋ": "ng"} | {
    "«": "guillemotleft",
    "»": "guillemotright",
    "„": "quotedblbase",
}
_OGONEKS = dict(zip("ĄąĘęĮįŲų", "AaEeIiUu", strict=True))
_COMMANDS = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"$\\{name}$" for character, name in _MATHS.items()}
    | {character: rf"\UseTextSymbol{{T1}}{{\{name}}}" for character, name in _T1_SYMBOLS.items()}
    | {character: rf"\UseTextAccent{{T1}}{{\k}}{{{base}}}" for character, base in _OGONEKS.items()}
    # Braces keep these from being read as the option of a \\ or an \item before them.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", '"': r"\texttt{\char34}", "`": r"\textasciigrave{}"}
    | {"†": r"$\dagger$", "‡": r"$\ddagger$", "–": r"\textendash{}", "²": r"\textsuperscript{2}", "−": "$-$"}
)
BREAK = "\ue000"
"""Stands in a text where a line may end."""
# Whatever is not Latin-1, Latin Extended-A or common punctuation, and the few of those that pdflatex lacks.
_FOREIGN = re.compile(rf"(?:[^ -~¡-ž‘’“”—…€•‰™{BREAK}]|[ĦħĸĿŀŉŦŧ])+")
_LIGATURE = re.compile(r"([-,'])(?=\1)")
_LONG_WORD = re.compile(r"[!-~]{16,}")
_QUOTED = re.compile(r'(?<!\S)"(\w[\w ]*)"(?!\w)')


def escape(text: str) -> str:
    source = _LIGATURE.sub(r"\1{}", unicodedata.normalize("NFC", one_line(text)).translate(_COMMANDS))
    return _FOREIGN.sub(_by_engine, source).replace(BREAK, r"\allowbreak{}") + citation(text)


def prose(text: str) -> str:
    """With a printer's quotes, and a line may end within a word that is too long for a narrow column."""
    breakable = _LONG_WORD.sub(lambda word: re.sub(r"([-+_/=\[]|[^\W_]{12})(?=..)", rf"\1{BREAK}", word[0]), text)
    return escape(_QUOTED.sub(r"“\1”", breakable)) + citation(text)


def cited_keys(text: str) -> list[str]:
    return [work.key for work in references.works(text.topics)] if isinstance(text, Cited) else []


def citation(text: str) -> str:
    return rf"~\cite{{{','.join(keys)}}}" if (keys := cited_keys(text)) else ""


def _by_engine(foreign: re.Match[str]) -> str:
    """xelatex and lualatex print the characters. pdflatex would stop at them, and prints their code points."""
    codes = r"\allowbreak".join(f"{{[U+{ord(character):04X}]}}" for character in foreign[0])
    return rf"\ifdefined\Umathchar{{{foreign[0]}}}\else{codes}\fi{{}}"


def needs_xelatex(source: str) -> bool:
    return any(character.isalpha() for foreign in _FOREIGN.findall(source) for character in foreign)


def font_preamble(body: str) -> str:
    """Works with pdflatex and xelatex."""
    chinese = {character for character in set(body) if is_wide(character)}
    lines = [r"\usepackage{iftex}", r"\ifPDFTeX", r"  \usepackage[T1]{fontenc}"]
    lines.append(r"  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{\usepackage{times}}")
    lines += [r"\else", r"  \usepackage{fontspec}"]
    if chinese:
        lines.append(r"  \usepackage[scheme=plain]{ctex}")
        lines.append(r"  \IfFontExistsTF{Noto Serif CJK SC}{\setCJKmainfont{Noto Serif CJK SC}}{}")
    if needs_xelatex("".join(set(body) - chinese)):
        lines.append(r"  \IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}}{}")
    return "\n".join([*lines, r"\fi"])
