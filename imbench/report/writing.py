"""The files that a run leaves beside its cells."""

import io

from imbench.report.document import Paragraph
from imbench.report.figures.gallery import Gallery
from imbench.report.folder import ReportFolder
from imbench.report.formats import markdown, text
from imbench.report.formats.csv import write_csv
from imbench.report.scores import StoredRun
from imbench.report.sections import full_report, main_tables
from imbench.results.store import Store


def write_run_report(store: Store, all_figures: bool = False) -> str:
    """Write report.md, summary.csv and figures/, and return the main tables as plain text.

    Figures take longer than a short run, so only the sweeps and those of the config are drawn, unless `all_figures`.
    """
    run, folder = StoredRun(store), ReportFolder(store.folder)
    gallery = Gallery(folder, draws="all" if all_figures else "asked")
    gallery.remove_outdated(run.experiments)
    summary = io.StringIO()
    write_csv(run, "summary", summary)
    files = {
        "report.md": markdown.render(full_report(run, gallery.blocks), store.folder),
        "summary.csv": summary.getvalue(),
    }
    blocks = main_tables(run)
    for name, content in files.items():
        path = folder.place(name)
        folder.write(path, content.encode())
        if path.name != name:
            blocks.append(Paragraph(f"{name} is not as imbench wrote it, so it was kept. The new one is {path.name}."))
    return text.render(blocks)
