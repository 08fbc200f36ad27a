"""Labels that are probably no class of their own: a typo, another word for yes, a mark for an unknown class."""

import re
from collections.abc import Iterator, Mapping

from imbench.data.columns.spelling import meaning
from imbench.data.formats.markers import likely_markers
from imbench.data.formats.table import gist, quoted

_YES = frozenset({1, "yes", "y", "t", "positive", "pos", "l"})
_NO = frozenset({0, "no", "n", "f", "negative", "neg", "o"})
_UNKNOWN = re.compile(r"unknown|unk|undefined|unlabell?ed|tbd|\?+|-9+|99+|#\S+[!?]")
_SEPARATOR = re.compile(r"(?<=[^\W\d])[-_ ]+(?=\w)|['\"]|[!?,;]+$")
_CODE = re.compile(r"[ivx]+|(?!no|ok).{0,2}|.*\d.*")
_FEW_ROWS = 3


def first_stray(counts: Mapping[str, int], column: str) -> tuple[str, str] | None:
    """A label, and what it looks like. `counts` has the largest class first.

    Real classes may be a letter apart, as im and imU are, so a guess counts only if two classes would remain.
    """
    for label in counts:
        if likely_markers([label]):
            return label, "a mark for a missing label"
        if gist(label) == gist(column) and counts[label] * 4 < max(counts.values()):
            return label, "a repeated header"
    first: dict[object, str] = {}
    for label in counts:
        if (usual := first.setdefault(meaning(_SEPARATOR.sub("", label)), label)) != label:
            return label, f"another spelling of {quoted(usual)}"
    guesses = dict(_guesses(counts))
    return next(iter(guesses.items())) if len(counts) - len(guesses) <= 2 else None


def _guesses(counts: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    answers = [[label for label in counts if meaning(label) in words] for words in (_YES, _NO)]
    synonyms = {label: side[0] for side in answers for label in side[1:]} if all(answers) else {}
    real: list[str] = []
    for label in counts:
        near = [usual for usual in real if _is_variant(label, usual, counts)]
        if label in synonyms or len(near) == 1:
            yield label, f"another spelling of {quoted(synonyms.get(label) or near[0])}"
        elif _UNKNOWN.fullmatch(gist(label)):
            yield label, "a mark for a missing label"
        else:
            real.append(label)
            if len(real) > 2:
                return


def _is_variant(label: str, usual: str, counts: Mapping[str, int]) -> bool:
    """An initial, as M for malignant, or a rare slip in a word. Stage II and ME2 are no slips for stage I and ME3."""
    one, other = gist(label), gist(usual)
    short, long = sorted((one, other), key=len)
    if len(short) == 1 and len(long) > 2 and long.isalpha() and long[0] == short and not _CODE.fullmatch(long):
        return True
    if counts[label] > max(_FEW_ROWS, counts[usual] / 10) or not _is_one_edit(one, other):
        return False
    changed = [word for word in re.split(r"[\W_]+", other) if word not in re.split(r"[\W_]+", one)]
    return not all(map(_CODE.fullmatch, changed))


def _is_one_edit(one: str, other: str) -> bool:
    """A letter more, less or other, or two letters exchanged."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    return max(len(one), len(other)) == 1 or (len(one) == 2 and one == other[::-1])
