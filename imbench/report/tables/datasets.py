"""The table of the data sets' characteristics."""

from collections import defaultdict

from imbench.report.document import Entry, Number, Table
from imbench.report.prose.words import listing
from imbench.results.manifest import DatasetRecord

_COLUMNS = {
    "positive_label": "Positive class",
    "rows": "Rows",
    "features": "Features",
    "nominal_features": "Nominal",
    "classes": "Classes",
    "smallest": "Smallest",
    "largest": "Largest",
    "positives": "Positives",
    "negatives": "Negatives",
    "imbalance_ratio": "IR",
    "missing_cells": "Missing",
    "duplicate_rows": "Duplicates",
}


def datasets_table(datasets: list[DatasetRecord]) -> Table:
    """A column is there if some data set has a value for it."""
    many = any(dataset.classes for dataset in datasets)
    facts = [_facts(dataset) if many else dataset.characteristics for dataset in datasets]
    keys = [key for key in _COLUMNS if any(key in each for each in facts)]
    rows: list[list[Entry]] = [
        [dataset.name, *(_entry(key, each) for key in keys)] for dataset, each in zip(datasets, facts, strict=True)
    ]
    ratio = "the largest class over the smallest" if many else "negatives per positive"
    if many and "positives" in keys:
        ratio = f"negatives per positive, or {ratio} of more than two"
    note = f"IR: the imbalance ratio, {ratio}. Missing counts cells, and Duplicates counts rows."
    header = ["Data set", *(_COLUMNS[key] for key in keys)]
    return Table("Data sets", header, rows, notes=[note], text_columns=2 if "positive_label" in keys else 1)


def _facts(dataset: DatasetRecord) -> dict[str, int | float | str]:
    sizes = dataset.classes.values()
    extremes = {"smallest": min(sizes), "largest": max(sizes)} if sizes else {}
    return dataset.characteristics | {"classes": len(sizes) or 2} | extremes


def _entry(key: str, facts: dict[str, int | float | str]) -> Entry:
    if key == "positive_label":
        return str(facts.get(key, "–"))
    return Number(float(facts.get(key, "nan")), style=".2f" if key == "imbalance_ratio" else ".0f")


def dataset_notes(datasets: list[DatasetRecord]) -> list[str]:
    """Each note once, with the data sets that it is about."""
    about = defaultdict(list)
    for dataset in datasets:
        for note in dataset.notes:
            about[note.removeprefix(f"{dataset.name}: ")].append(dataset.name)
    subjects = {note: listing(names, len(names)) for note, names in about.items()}
    return [note if note.startswith(f"{names} are ") else f"{names}: {note}" for note, names in subjects.items()]
