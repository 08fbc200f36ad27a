"""Putting a pack together, checking it, and writing it."""

import os
import re
import shutil
import tempfile
import zipfile
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from imbench.data.catalog.partitions import partition_files
from imbench.errors import InputError
from imbench.experiment.config import Config
from imbench.experiment.config.node import Node
from imbench.experiment.config.yaml_writer import yaml_of
from imbench.experiment.folders.config_paths import with_paths, with_step_texts
from imbench.experiment.packing.checks import check_no_machine_path, check_same_methods
from imbench.experiment.packing.layout import Layout
from imbench.experiment.packing.papers import papers, variables_in
from imbench.experiment.packing.subject import Subject, subject_of
from imbench.experiment.running.processes.examiner import examining
from imbench.files import writing
from imbench.report.formats.markdown import escape
from imbench.results.store import Store


@dataclass(frozen=True)
class Pack:
    path: Path
    files: list[str]
    lacks: list[str]
    """What a run of it needs and does not find in it."""


def pack(run: str | Path, output: str | Path, *, data: bool = True, config: str | Path | None = None) -> Pack:
    """Write a zip from which `imbench run` repeats a run. Your own classes are imported, and nothing is fitted.

    Parameters
    ----------
    run : str or Path
        The run's folder, such as `Results.folder`.
    output : str or Path
        A name that ends in .zip.
    data : bool
        Whether your own data files go in.
    config : str or Path, optional
        The run's config, where it lies too far from the folder to be found.

    Raises
    ------
    InputError
        For a run that is stale or unfinished, or of a dict with objects.
    """
    target = Path(output).expanduser().absolute()
    if target.suffix.lower() != ".zip" or target.is_dir():
        raise InputError(f"{output}: a pack is a zip file. Give it a name such as study.zip.")
    subject = subject_of(Store(Path(run).expanduser()), Path(config) if config else None)
    try:
        with tempfile.TemporaryDirectory() as folder, chdir(subject.working_folder), examining():
            lacks = _lay_out(subject, draft := Path(folder).resolve(), data, target)
            files = sorted(path for path in draft.rglob("*") if path.is_file() or not any(path.iterdir()))
            with writing(target) as stream, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
                for path in files:
                    archive.write(path, path.relative_to(draft))
                return Pack(target, archive.namelist(), lacks)
    except OSError as error:
        raise InputError(f"{output}: cannot be written ({error.strerror}). Check the folder and its space.") from None


def _lay_out(subject: Subject, draft: Path, with_data: bool, target: Path) -> list[str]:
    """Fill the folder `draft`, and return what it lacks."""
    methods, layout, texts = subject.own_methods(), Layout(subject.home, subject.working_folder), list[Node]()
    for config in subject.configs:
        with_step_texts(config.entries, texts.append)
    layout.add_code(methods, texts)
    written = {_file_name(subject, config): _config_text(config, layout) for config in subject.configs}
    if target.resolve() in (path.resolve() for path in layout.files.values()):
        raise InputError(f"{target.name}: the run reads this file. Give the pack another name.")
    withheld = {place for place, path in layout.files.items() if not with_data and path in layout.data}
    phrases = {phrase for method, observed in methods for phrase in (*observed, *method.code.workspace.whole.seen)}
    lacks = [
        *(f"the data file {place.as_posix()}" for place in sorted(withheld)),
        *(f"the file {path.name}, which own code read far from its folder" for path in sorted(layout.left_out)),
        *(
            f"the environment variable {name}, which own code looked up"
            for name in variables_in(phrases)
            if name in os.environ
        ),
    ]
    facts: dict[str, object] = {
        "working_folder": layout.working_folder.as_posix(),
        "not_configs": [
            place.name for place in layout.files if place.suffix.lower() in (".yaml", ".yml") and len(place.parts) == 1
        ],
    }
    contents = {name: text.encode() for name, text in (written | papers(subject.manifest, facts, lacks)).items()}
    contents |= _report(subject.store.folder, layout)
    for place, path in layout.files.items():
        if place.as_posix() in contents:
            raise InputError(f"{path}: a pack has a {place} of its own. Rename this file.")
        (draft / (place if path.is_dir() else place.parent)).mkdir(parents=True, exist_ok=True)
        if path.is_file() and place not in withheld:
            shutil.copyfile(path, draft / place)
    for name, content in contents.items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(content)
    check_no_machine_path(subject, layout, draft)
    check_same_methods(subject, draft)
    return lacks


def _file_name(subject: Subject, config: Config) -> str:
    """A folder's configs run in the order of their names."""
    number = f"{subject.configs.index(config) + 1}-" if len(subject.configs) > 1 else ""
    return f"{number}{re.sub(r'[^-_0-9A-Za-z]+', '-', config.name)[:60].strip('-') or 'study'}.yaml"


def _config_text(config: Config, layout: Layout) -> str:
    def add_data(path: Path) -> str:
        for file in partition_files(path) if config.cv.partitions else ():
            layout.add_data(file)
        return layout.add_data(path)

    entries = with_paths(config.entries, add_data, layout.class_file)
    entries = with_step_texts(entries, lambda node: layout.arguments.get(node.value))
    return yaml_of({"name": Node(config.name, "")} | entries)


def _report(folder: Path, layout: Layout) -> dict[str, bytes]:
    """A table of settings shows a parameter's path as the pack's config has it."""
    found = (path for pattern in ("report*.md", "summary*.csv", "figures/*") for path in folder.glob(pattern))
    files = {f"report/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in found if path.is_file()}
    for name in (name for name in files if name.endswith((".md", ".csv"))):
        for old in sorted(layout.arguments, key=len, reverse=True):
            for spelt in (str, escape):
                files[name] = files[name].replace(spelt(old).encode(), spelt(layout.arguments[old]).encode())
    return files
