"""The works of works.toml, as plain text and as BibTeX."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_ENTRY_TYPES = {"journal": "article", "booktitle": "inproceedings", "publisher": "book"}
_ACCENTS = {"\u0301": "'", "\u0302": "^", "\u030c": "v"}


@dataclass(frozen=True)
class Work:
    key: str
    topics: list[str]
    fields: dict[str, str]

    @property
    def citation(self) -> str:
        field = self.fields.get
        authors = self.fields["author"].replace(" and others", " et al.").replace(" and ", ", ")
        venue = field("journal") or field("booktitle") or field("publisher") or field("howpublished")
        issue = f"{field('volume')}({field('number')})" if field("number") else field("volume")
        sentences = [
            f"{authors} ({field('year')})" if field("year") else authors.rstrip("."),
            field("title"),
            ", ".join(filter(None, [venue, issue, field("pages")])),
            field("note"),
        ]
        return " ".join(f"{sentence}." for sentence in sentences if sentence)

    @property
    def bibtex(self) -> str:
        """In ASCII, for the classic bibtex program."""
        kind = next((kind for field, kind in _ENTRY_TYPES.items() if field in self.fields), "misc")
        fields = self.fields | {"title": f"{{{self.fields['title']}}}"}  # the braces keep SMOTE in capitals
        if "pages" in fields:
            fields["pages"] = fields["pages"].replace("-", "--")
        if "_" in fields.get("doi", ""):  # some styles fail on it bare, and others print the backslash of \_
            del fields["doi"]
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
        accented = f"(.)([{''.join(_ACCENTS)}])"
        lines = re.sub(accented, lambda m: f"{{\\{_ACCENTS[m[2]]}{{{m[1]}}}}}", unicodedata.normalize("NFD", lines))
        return f"@{kind}{{{self.key},\n{lines}}}"


@cache
def _library() -> list[Work]:
    tables = tomllib.loads(Path(__file__).with_name("works.toml").read_text(encoding="utf-8"))
    return [Work(key, fields.pop("for"), fields) for key, fields in tables.items()]


def works(topics: Iterable[str]) -> list[Work]:
    """What to cite for these methods, collections and tests, each work once, by author."""
    wanted = set(topics)
    return sorted((work for work in _library() if wanted.intersection(work.topics)), key=lambda work: work.key)


def all_bibtex() -> str:
    """BibTeX prints only what is cited, so one file serves the tables of any number of runs."""
    return "\n\n".join(work.bibtex for work in _library()) + "\n"


def cite(short_name: str) -> list[str]:
    """Plain-text citations for a built-in method; none if no source for it could be checked."""
    return [work.citation for work in _library() if short_name in work.topics]
