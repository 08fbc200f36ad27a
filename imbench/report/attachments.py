"""The files that go with an exported document. They are copies, so no later run can take them away."""

import hashlib
from dataclasses import replace
from pathlib import Path

from imbench import references
from imbench.report.document import Block, Picture
from imbench.report.folder import ReportFolder
from imbench.report.formats import latex
from imbench.report.formats.links import link, slug


class Attachments:
    """A folder in which nothing is ever removed, and a file that somebody edited is not replaced."""

    def __init__(self, path: Path) -> None:
        self.path, self._folder = path, ReportFolder(path)
        self.kept: list[str] = []
        """A sentence for each file that had to take another name."""

    @classmethod
    def beside(cls, document: Path) -> "Attachments":
        return cls(document.with_name(f"{slug(document.stem) or 'report'}-files"))

    def take_pictures(self, blocks: list[Block], suffix: str, *, by_content: bool = False) -> list[Block]:
        """The blocks, pointing at copies of their pictures. `by_content` gives each version a name of its own."""

        def copied(picture: Picture) -> Picture:
            content = picture.path.with_suffix(suffix).read_bytes()
            version = f"-{hashlib.sha256(content).hexdigest()[:8]}" if by_content else ""
            return replace(picture, path=self._write(f"{picture.path.stem}{version}{suffix}", content))

        return [copied(block) if isinstance(block, Picture) else block for block in blocks]

    def write_latex(self, blocks: list[Block], experiments: dict[str, str]) -> None:
        """A paper may be compiled in this folder, in the one above it, or in the working folder."""
        ways = [self.path.resolve().name, link(self.path, Path())]
        folders = [way for way in dict.fromkeys(ways) if not way.startswith(("..", "/")) and ":" not in way]
        for name, text in latex.pieces(blocks, folders, experiments).items():
            self._write(name, text.encode())
        self._write("references.bib", references.all_bibtex().encode())

    def _write(self, name: str, content: bytes) -> Path:
        self.path.mkdir(parents=True, exist_ok=True)
        path = self._folder.place(name)
        self._folder.write(path, content)
        if path.name != name:
            self.kept.append(
                f"{self.path / name} is not as imbench wrote it, so it was kept. The new one is {path.name}."
            )
        return path
