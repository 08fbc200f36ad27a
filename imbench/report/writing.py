"""The files that a run leaves beside its cells."""

import io
from pathlib import Path

from imbench.report.figures.gallery import Gallery
from imbench.report.folder import ReportFolder
from imbench.report.formats import markdown
from imbench.report.formats.csv import write_csv
from imbench.report.scores import StoredRun
from imbench.report.screen import LINES, screen
from imbench.report.sections import full_report
from imbench.report.sources import design_of, source_of, source_of_run
from imbench.results.manifest import Experiment
from imbench.results.store import Store

_INCOMPLETE = b"""# This run is incomplete

It is under way, or it was stopped. The earlier report was stale, and has been removed.

Run the same command again to continue. `imbench report` shows what is finished so far.
"""


def withdraw_report(folder: Path, untouched: list[Experiment]) -> None:
    """Remove our files before their numbers are replaced. The figures of the `untouched` experiments stay."""
    files, designs = ReportFolder(folder), tuple(map(design_of, untouched))
    files.remove(lambda _, source: not source.startswith(designs))
    ReportFolder(folder / "audit").remove(lambda *_: True)  # it repeats the run's numbers
    files.write(files.place("report.md"), _INCOMPLETE)


def renew_report(folder: Path, all_figures: bool = False) -> None:
    """Write the files of whichever run the folder shows, and again if another one takes it or ends meanwhile."""
    while True:
        before = manifest_version(folder)
        write_run_report(Store(folder), all_figures)
        if manifest_version(folder) == before:
            return


def manifest_version(folder: Path) -> tuple[int, int] | None:
    """It changes whenever a run starts or ends."""
    path = Store(folder).manifest_path
    return (path.stat().st_ino, path.stat().st_mtime_ns) if path.exists() else None


def screen_of(store: Store, lines: int) -> str:
    return screen(StoredRun(store), lines)


def write_run_report(store: Store, all_figures: bool = False, lines: int = LINES) -> str:
    """Write report.md, summary.csv and figures/, and return the run's screen, of at most so many lines.

    Figures take longer than a short run, so only the sweeps and those of the config are drawn, unless `all_figures`.
    """
    run, folder = StoredRun(store), ReportFolder(store.folder)
    gallery = Gallery(folder, draws="all" if all_figures else "asked")
    current = {source_of_run(run), *map(source_of, run.experiments)}
    folder.remove(lambda path, source: source not in current and path.suffix not in (".md", ".csv"))
    summary = io.StringIO()
    write_csv(run, "summary", summary)
    files = {
        "report.md": markdown.render(full_report(run, gallery.blocks), store.folder),
        "summary.csv": summary.getvalue(),
    }
    kept = []
    for name, content in files.items():
        path = folder.place(name)
        folder.write(path, content.encode())
        if path.name != name:
            kept.append(f"{name} is not as imbench wrote it, so it was kept. The new one is {path.name}.\n")
    return screen(run, lines - len(kept)) + "".join(kept)
