from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.neighbors import KNeighborsClassifier

from imbench.experiment.pictures import boundaries
from imbench.results.figures import SIDE, from_runs
from imbench.results.store import Store
from tests.experiment.support import three_classes

STUDY = "datasets: [three.csv, glass1]\ncv: {folds: 2, repeats: 1}\nscale: none\nfigures: [boundary]\n"
OWN = """
import os
import numpy as np

class Right:
    def __init__(self, dies=False):
        self.dies = dies

    def fit(self, X, y):
        if self.dies and len(X) == 105:
            os._exit(3)
        return self

    def predict(self, X):
        return (X[:, 0] > 3).astype(int)
"""


def planes():
    return Store(Path("results/study")).read_manifest().experiments[0].planes


def grid(plane):
    left, right, bottom, top = plane.extent
    return np.array([(x, y) for y in np.linspace(bottom, top, SIDE) for x in np.linspace(left, right, SIDE)])


def test_the_regions_are_scikit_learns_and_are_kept_until_the_method_changes(project, monkeypatch):
    project.write("three.csv", three_classes())
    project.write("study.yaml", STUDY + "classifier: {use: knn, n_neighbors: 1}")
    project.run("-j1")
    (plane,), rows = planes(), pd.read_csv("three.csv")
    expected = KNeighborsClassifier(1).fit(rows[["x", "y"]].to_numpy(), rows["class"]).predict(grid(plane))
    assert [plane.labels[code] for code in from_runs(plane.regions["knn"])] == expected.tolist()
    assert "figures/study-boundary-three.png" in Path("results/study/report.md").read_text(encoding="utf-8")
    monkeypatch.setattr(boundaries, "fitted_on_all", None)
    assert "No boundary" not in project.run("-j1").stderr and planes() == [plane]
    assert "No boundary of knn on three" in project.run("-j1", "--set", "classifier.n_neighbors=3").stderr


def test_an_own_method_runs_in_a_worker_whose_death_costs_its_panel_alone(project):
    project.write("three.csv", three_classes().replace(",c\n", ",a\n"))
    project.write("mine.py", OWN)
    project.write("study.yaml", STUDY + "classifier: {use: './mine.py:Right', sweep: {dies: [false, true]}}")
    assert "No boundary of Right[dies=true] on three: the worker process died" in project.run("-j1").stderr
    (plane,) = planes()
    assert [from_runs(runs) for runs in plane.regions.values()] == [(grid(plane)[:, 0] > 3).tolist()]


def test_a_boundary_without_data_of_two_columns_is_refused(project):
    assert "study.yaml:2: a boundary needs" in project.refusal("datasets: [pima]\nfigures: [boundary]")
