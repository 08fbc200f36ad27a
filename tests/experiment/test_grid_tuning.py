import re

import pytest

from imbench.experiment.building.methods import build_methods
from imbench.experiment.config import read_configs
from imbench.methods.chain import Chain
from tests.experiment.support import three_classes

GRID = "datasets: [glass1]\nsamplers: [none, smote]\nclassifiers: [c45, knn]\n"
NATIVE = """
from imbench.methods import SMOTE

class Ours(SMOTE):
    pass
"""


def definitions(config):
    return {each.name: each.record.definition for each in build_methods(read_configs(config).experiments[0])}


def test_each_method_of_the_grid_is_tuned_on_the_parameters_that_it_has(project):
    options = "search: random, trials: 7, folds: 2"
    k, n = "sampler.k_neighbors: [3, 5]", "classifier.n_neighbors: [1, 3]"
    project.write(
        "top.yaml", f"{GRID}methods: {{Named: {{classifier: knn}}}}\ntune: {{{options}, space: {{{k}, {n}}}}}"
    )
    project.write(
        "each.yaml",
        f"""
        datasets: [glass1]
        methods:
          c45: {{}}
          smote+c45: {{sampler: smote, tune: {{{options}, space: {{{k}}}}}}}
          knn: {{classifier: knn, tune: {{{options}, space: {{{n}}}}}}}
          smote+knn: {{sampler: smote, classifier: knn, tune: {{{options}, space: {{{k}, {n}}}}}}}
          Named: {{classifier: knn}}
        """,
    )
    assert definitions("top.yaml") == definitions("each.yaml")


def test_a_class_that_checks_its_values_is_tuned_too(project):
    project.write("mine.py", NATIVE)
    project.write("study.yaml", "datasets: [glass1]\nsamplers: [rus, './mine.py:Ours']\ncv: {folds: 2, repeats: 1}")
    assert "\n12 inner fits" in project.plan("--set", "tune={space: {sampler.k_neighbors: [3, 5]}}")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (GRID + "tune: {space: {classifier.C: [1]}}", "no method of the grid has the parameter 'classifier.C'."),
        (GRID + "tune: {space: {classifier.n_neighbours: [1]}}", "Did you mean 'n_neighbors'?"),
        (GRID + "tune: {space: {k_neighbors: [1]}}", "Did you mean 'sampler.k_neighbors'?"),
        (GRID + "tune: {space: {sampler.k_neighbors: [0]}}", "cannot set sampler.k_neighbors to 0"),
        (GRID + "tune: {space: {sampler: [rus]}}", "both listed under `samplers` and tuned"),
        (GRID + "tune: {folds: 3}", "needs a `space`"),
        (GRID + "tune: {fold: 3, space: {scale: [none]}}", "Did you mean 'folds'?"),
        ("datasets: [pima]\n\nmethods: {A: {}}\ntune: {space: {scale: [none]}}", "is for a grid, and there is none"),
        (
            "datasets: [pima]\n\nsampler: {use: smote, sweep: {ratio: [1]}}\ntune: {space: {sampler.ratio: [1]}}",
            "both swept and tuned",
        ),
    ],
)
def test_a_search_that_fits_no_grid_is_refused_at_its_line(project, config, message):
    refusal = project.refusal(config)
    assert refusal.startswith("study.yaml:4: ") and message in refusal


K = "classifier.n_neighbors: [1, 3, 5]"
RANGE = "sampler.ratio: {low: 0.7, high: 1}"


@pytest.mark.parametrize(
    ("lines", "is_exact"),
    [
        (f"samplers: [none, ros]\nclassifiers: [c45, knn]\ntune: {{space: {{{K}, sampler.ratio: [0.8, 1]}}}}", True),
        (f"sampler: ros\ntune: {{search: random, trials: 4, folds: 2, space: {{{RANGE}}}}}", True),
        (f"methods: {{A: {{classifier: knn, threshold: f1, tune: {{space: {{{K}}}}}}}}}", True),
        ("methods: {A: {threshold: gmean}, B: {threshold: prevalence}}", True),
        (f"classifier: knn\nvary: {{imbalance: [30]}}\ntune: {{folds: 5, space: {{{K}}}}}", True),
        (f"classifier: knn\ntune: {{search: random, trials: 3, space: {{{K}}}}}", False),
        (f"sampler: ros\ntune: {{search: pso, particles: 2, iterations: 4, patience: 1, space: {{{RANGE}}}}}", False),
        ("sampler: rus\nclassifier: {use: pso_dec_ifsvm, particles: 2, iterations: 4, patience: 1}", False),
    ],
)
def test_a_dry_run_counts_the_inner_fits_that_a_run_makes(project, monkeypatch, lines, is_exact):
    fits, fit = [], Chain.fit_fold

    def counted(self, fold, *arguments):
        fits.append(fold.X.shape[1])
        return fit(self, fold, *arguments)

    monkeypatch.setattr(Chain, "fit_fold", counted)
    project.write("study.yaml", f"datasets: [glass1]\ncv: {{folds: 2, repeats: 2, copies: apart}}\n{lines}")
    bound, inner, outer = re.search(r"\n(at most )?(\d+) inner fits.*\n(\d+) fits to do, 0", project.plan()).groups()
    project.run("-j1")
    made = fits.count(9) - int(outer)  # the warm-up has two columns
    assert (bound, made == int(inner)) == ((None, True) if is_exact else ("at most ", False))
    assert 0 < made <= int(inner) and "inner fits" not in project.plan()


@pytest.mark.parametrize(("decompose", "count"), [("null", "18"), ("ovo", "at most 54")])
def test_each_pair_of_classes_has_a_search_of_its_own(project, decompose, count):
    project.write("three.csv", three_classes())
    method = f"{{classifier: knn, decompose: {decompose}, tune: {{space: {{{K}}}}}}}"
    project.write("study.yaml", f"datasets: [three.csv]\ncv: {{folds: 2, repeats: 1}}\nmethods: {{A: {method}}}")
    assert f"\n{count} inner fits" in project.plan()
