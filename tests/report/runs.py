"""Run folders made by hand, so that a report can be tested on results of any shape without fitting anything."""

import numpy as np
from click.testing import CliRunner

from imbench.cli.main import main
from imbench.experiment.code.outline import digest_of
from imbench.results.cell import Cell
from imbench.results.manifest import DatasetRecord, Experiment, Manifest, MethodRecord
from imbench.results.store import Store

CODE = {"source": "1"}


def dataset(name, rows=120, folds=4, repeats=3, **fields):
    facts = {
        "rows": rows,
        "features": 5,
        "nominal_features": 1,
        "positives": rows // 5,
        "negatives": rows - rows // 5,
        "positive_label": "yes",
        "imbalance_ratio": 4.0,
        "missing_cells": 0,
        "duplicate_rows": 0,
    }
    return DatasetRecord(name=name, fingerprint=name, characteristics=facts, folds=folds, repeats=repeats, **fields)


def dataset_of_classes(name, classes, folds=4, repeats=3):
    facts = {"rows": sum(classes.values()), "features": 5, "nominal_features": 1, "missing_cells": 0}
    facts |= {"duplicate_rows": 0, "imbalance_ratio": max(classes.values()) / min(classes.values())}
    return DatasetRecord(
        name=name, fingerprint=name, characteristics=facts, folds=folds, repeats=repeats, classes=classes
    )


def method(name, **fields):
    return MethodRecord(name=name, fingerprint=CODE, **{"definition": {}} | fields)


def experiment(datasets=("a", "b", "c"), methods=("weak", "fair", "strong"), name="trial", cv=None, **fields):
    datasets = [dataset(each) if isinstance(each, str) else each for each in datasets]
    methods = [method(each) if isinstance(each, str) else each for each in methods]
    identities = {
        d.name: {m.name: digest_of(f"{name.encode().hex()[:40]}x{i}x{j}") for j, m in enumerate(methods)}
        for i, d in enumerate(datasets)
    }
    config = {"cv": cv or {"folds": 4, "repeats": 3}, "scale": "minmax", "seed": 0}
    fields = {"metrics": ["gmean", "auc"]} | fields
    return Experiment(name=name, config=config, datasets=datasets, methods=methods, identities=identities, **fields)


def noisy_cell(data, skill, rng):
    """Every fifth row is positive, and scores higher the greater the skill."""
    row = np.arange(data.characteristics["rows"])
    y = (row % 5 == 0).astype(np.int8)
    score = 1 / (1 + np.exp(-(rng.normal(size=len(y)) + skill * (y - 0.5))))
    sizes = [len(part) for part in np.array_split(row, data.folds)]
    seconds = (rng.random(data.folds) * 10 ** (skill - 3)).tolist()
    return Cell(CODE, sizes, score[:, None], row, y, (score > 0.5).astype(np.int8), True, seconds, [{} for _ in sizes])


def noisy_cell_of_classes(data, skill, rng):
    """Stratified folds, in which a row's own class scores higher the greater the skill."""
    y = np.repeat(np.arange(len(data.classes)), list(data.classes.values()))
    folds = [np.arange(fold, len(y), data.folds) for fold in range(data.folds)]
    row = np.concatenate(folds)
    odds = np.exp(rng.normal(size=(len(y), len(data.classes))) + skill * np.eye(len(data.classes))[y[row]])
    scores, seconds = odds / odds.sum(axis=1, keepdims=True), rng.random(data.folds).tolist()
    return Cell(
        CODE, list(map(len, folds)), scores, row, y[row], scores.argmax(axis=1), True, seconds, [{} for _ in folds]
    )


def write_run(folder, *experiments, change=None, skills=None):
    """Later methods are better. `change(dataset, method, repeat, cell)` may edit a cell, or return False to omit it."""
    experiments = experiments or (experiment(),)
    store, rng = Store(folder), np.random.default_rng(0)
    study = len(experiments) > 1
    name = "study" if study else experiments[0].name
    store.write_manifest(Manifest(name=name, study=study, versions={"imbench": "0.1"}, experiments=list(experiments)))
    for each in experiments:
        for data in each.datasets:
            for record, skill in zip(each.methods, skills or np.linspace(0.5, 3, len(each.methods)), strict=True):
                for repeat in range(data.repeats):
                    cell = (noisy_cell_of_classes if data.classes else noisy_cell)(data, skill, rng)
                    cell.row = np.roll(cell.row, 5 * repeat)  # another split, with the same labels
                    if not change or change(data.name, record.name, repeat, cell) is not False:
                        store.write_cell(each.identities[data.name][record.name], repeat, cell)
    return store


def invoke(*arguments):
    return CliRunner().invoke(main, ["report", *map(str, arguments)], catch_exceptions=False)


def report(store, *arguments):
    result = invoke(store.folder, *arguments)
    assert result.exit_code == 0, result.output
    return result.stdout
