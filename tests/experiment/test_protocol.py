import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import imbench
from imbench.data.dataset import Dataset, Feature
from imbench.experiment.running import local
from imbench.experiment.splitting.splits import Scheme
from imbench.methods.chain import Chain
from imbench.methods.sampling.smote import SMOTE
from tests.experiment.support import assert_same, cells_of, predictions

SPY = """
import numpy as np
from pathlib import Path

def log(what, X):
    with open("seen.txt", "a") as file:
        print(what, *X[:, 0].astype(int), file=file)

class Sampler:
    def __init__(self, level=0):
        pass
    def fit_resample(self, X, y):
        log("learn", X)
        return X, y

class Model:
    def fit(self, X, y):
        log("learn", X)
    def predict(self, X):
        log("predict", X)
        return (X[:, 1] > 0).astype(int)
"""


def visits(patients=60, each=4, seed=0):
    """Each patient has a random label, and nearly the same values at every visit."""
    rng = np.random.default_rng(seed)
    patient = np.repeat(np.arange(patients), each)
    values = rng.normal(size=(patients, 4))[patient] + rng.normal(0, 0.01, (len(patient), 4))
    frame = pd.DataFrame(values, columns=list("abcd"))
    return frame.assign(patient=patient, day=rng.permutation(len(patient)) // 3, sick=(patient % 4 == 0).astype(int))


def run(datasets, **config):
    return imbench.run({"name": "study", "datasets": datasets, **config}, jobs=1)


def test_a_run_equals_scikit_learn_on_the_same_folds(project):
    found = run(["pima"], classifier={"use": "knn", "n_neighbors": 5}, cv={"folds": 4, "repeats": 2}).predictions()
    data = imbench.load_dataset("pima")
    for _, fold in found.groupby(["repeat", "fold"]):
        train = np.setdiff1d(np.arange(len(data.y)), fold.row)
        model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(5)).fit(data.X[train], data.y[train])
        assert fold.y_true.sum() == 67 and (fold.y_true == data.y[fold.row]).all()
        np.testing.assert_allclose(fold.score, model.predict_proba(data.X[fold.row])[:, 1])
    by_repeat = found.pivot(index="row", columns="repeat", values="fold")
    assert len(by_repeat) == 768 and (by_repeat[0] != by_repeat[1]).mean() > 0.5


def test_no_step_ever_sees_a_test_row_or_its_group(project):
    project.write("spy.py", SPY)
    frame = visits().drop(columns="day")
    frame.insert(0, "tag", np.arange(len(frame)) + 0.5)
    method = {
        "sampler": "./spy.py:Sampler",
        "classifier": "./spy.py:Model",
        "tune": {"space": {"sampler.level": [1, 2]}},
        "threshold": "gmean",
    }
    data = {"path": frame, "groups": "patient", "keep": ["tag"]}
    found = run([data], methods={"Spy": method}, scale="none", cv={"folds": 3, "repeats": 1}).predictions()
    tests = [set(fold.row) for _, fold in found.groupby("fold")]
    with open("seen.txt") as file:  # noqa: PTH123
        calls = [(what, set(map(int, rows))) for what, *rows in map(str.split, file)]
    ends = [calls.index(("predict", test)) for test in tests]
    for test, start, end in zip(tests, [-1, *ends], ends, strict=False):
        before = calls[start + 1 : end]
        assert len(before) > 20  # inner folds too
        assert not {row // 4 for _, rows in before for row in rows} & {row // 4 for row in test}
        assert before[-1] == ("learn", set(range(len(frame))) - test)


def test_imputing_and_scaling_learn_from_the_training_rows_alone(project, monkeypatch):
    learnt, fit = [], Chain._fit
    monkeypatch.setattr(Chain, "_fit", lambda self, fold, *rest: (fit(self, fold, *rest), learnt.append(self))[0])
    frame = visits()[["a", "b", "sick"]].mask(lambda cells: cells < -1.5)
    found = run([frame], classifier="knn", cv={"folds": 3, "repeats": 1}).predictions()
    for chain, (_, fold) in zip(learnt[-3:], found.groupby("fold"), strict=True):
        training = frame.drop(index=fold.row)[["a", "b"]]
        scaled = chain.preparation_.transform(np.array([training.min(), training.max(), [np.nan, np.nan]]))
        np.testing.assert_allclose(
            scaled, [[0, 0], [1, 1], (training.median() - training.min()) / training.apply(lambda c: c.max() - c.min())]
        )


def test_a_classifier_that_tunes_itself_resamples_inside_its_inner_folds(project, monkeypatch):
    sizes, resample = [], SMOTE._resample
    monkeypatch.setattr(
        SMOTE, "_resample", lambda self, fold, context: (sizes.append(len(fold)), resample(self, fold, context))[1]
    )
    swarm = {"use": "pso_dec_ifsvm", "particles": 2, "iterations": 1}
    run([visits()[["a", "b", "sick"]]], sampler="smote", classifier=swarm, cv={"folds": 2, "repeats": 1})
    assert sizes[-4:] == [80, 80, 80, 120]


def test_pure_noise_scores_as_chance(project):
    rng = np.random.default_rng(0)
    frames = [pd.DataFrame(rng.normal(size=(400, 5))).assign(y=np.arange(400) % 5 == 0) for _ in range(4)]
    results = run(
        [{"path": frame, "name": f"noise{number}"} for number, frame in enumerate(frames)],
        samplers=["none", "ros", "smote", "adasyn", "ksmote"],
        classifiers=["cart", "knn"],
        methods={
            "Tuned": {"sampler": "smote", "classifier": "knn", "tune": {"space": {"classifier.n_neighbors": [1, 9]}}}
        },
        cv={"folds": 5, "repeats": 1},
    )
    assert (results.summary("auc").groupby("method")["mean"].mean() - 0.5).abs().max() < 0.06


@pytest.mark.parametrize("cv", [{"folds": 5, "repeats": 3}, {"holdout": 0.3, "repeats": 10}])
def test_groups_take_away_the_score_that_a_leak_gives(project, cv):
    frame = visits(200).drop(columns="day")
    datasets = [
        {"path": frame, "name": "rows", "drop": "patient"},
        {"path": frame, "name": "groups", "groups": "patient"},
    ]
    auc = run(datasets, classifier={"use": "knn", "n_neighbors": 1}, cv=cv).summary("auc").set_index("dataset")["mean"]
    assert auc["rows"] > 0.95 and abs(auc["groups"] - 0.5) < 0.1


def test_holdout_tests_a_stratified_share_per_repeat(project):
    found = run(["pima"], cv={"holdout": 0.3, "repeats": 3}).predictions()
    assert found.groupby(["repeat", "fold"]).y_true.agg(["size", "sum"]).to_numpy().tolist() == [[230, 80]] * 3
    assert found.row.nunique() > 400


@given(st.integers(0, 10_000), st.integers(3, 12), st.floats(0.01, 0.99))
def test_a_grouped_holdout_has_both_classes_on_both_sides(seed, n_groups, share):
    rng = np.random.default_rng(seed)
    groups, y = np.r_[0, 1, 1, 2, rng.integers(n_groups, size=12)], np.r_[1, 1, 0, 0, rng.random(12) < 0.3].astype(int)
    data = Dataset("d", np.zeros((16, 1)), y, (Feature("x"),), ("0", "1"), np.arange(16), groups=groups)
    scheme = Scheme("holdout", 1, seed, share)
    train, test = scheme.split(data, scheme.assign(data, 0), 0)
    assert set(y[train]) == set(y[test]) == {0, 1} and not set(groups[train]) & set(groups[test])


def test_time_folds_test_ever_later_rows(project):
    frame = visits().drop(columns="patient")
    found = run([frame], cv={"time": "day", "folds": 3}).predictions()
    days = found.assign(day=frame.day.to_numpy()[found.row]).groupby("fold").day.agg(["min", "max"])
    assert days.to_numpy().tolist() == [[20, 39], [40, 59], [60, 79]]


def test_a_time_fold_with_one_class_is_refused(project):
    frame = visits().drop(columns="patient").assign(sick=lambda rows: (rows.day < 10).astype(int))
    with pytest.raises(imbench.InputError, match="fold 0 by time: its test side has only one class"):
        run([frame], cv={"time": "day", "folds": 3})


def test_keels_partitions_are_the_folds(project):
    header = "@relation r\n@attribute x real\n@attribute Class {positive, negative}\n@data\n"
    rows = [f"{row}.5, {'positive' if row < 10 else 'negative'}\n" for row in range(40)]
    project.write("toy.dat", header + "".join(rows))
    with zipfile.ZipFile("toy-5-fold.zip", "w") as archive:
        for fold in range(5):
            for side, wanted in (("tst", True), ("tra", False)):
                part = [row for number, row in enumerate(rows) if (number % 5 == fold) == wanted]
                archive.writestr(f"toy-5-{fold + 1}{side}.dat", header + "".join(part))
    found = run(["toy.dat"], cv={"partitions": "keel"}).predictions()
    assert len(found) == 40 and (found.fold == found.row % 5).all()


def test_predictions_do_not_depend_on_other_methods_names_or_order(project):
    cv = {"folds": 3, "repeats": 2}
    forest = {"use": "random_forest", "n_estimators": 5}
    alone = run(["glass1"], sampler="smote", classifier=forest, cv=cv).predictions()
    config = {"datasets": ["ecoli2", "glass1"], "samplers": ["adasyn", {"use": "smote", "label": "S"}, "rus"]}
    imbench.run(config | {"classifiers": ["knn", forest], "cv": cv}, out="many", jobs=1)
    among = predictions("many", ["S+random_forest"]).query("dataset == 'glass1'").reset_index(drop=True)
    assert len(alone) == len(among)
    assert_same(predictions().drop(columns="method"), among.drop(columns="method"))


def test_the_seed_changes_the_folds(project):
    first, second = (run(["glass1"], seed=seed, cv={"repeats": 1}) for seed in (0, 1))
    assert first.predictions().row.tolist() != second.predictions().row.tolist()


def test_tuned_parameters_are_stored_per_fold(project):
    tune = {"space": {"classifier.n_neighbors": [1, 7]}}
    run(["glass1"], methods={"T": {"classifier": "knn", "tune": tune}}, cv={"folds": 3, "repeats": 1})
    assert [
        notes["tuned"]["classifier.n_neighbors"] in (1, 7) for notes in cells_of("results/study", "T")[0].notes
    ] == [True] * 3


def test_a_patients_visits_stay_together_without_being_asked(project):
    visits(200).drop(columns="day").to_csv("visits.csv", index=False)
    config = {"classifier": "knn", "cv": {"folds": 5, "repeats": 1}, "metrics": ["auc"]}
    by_default, by_row = (
        imbench.run(config | {"datasets": [{"path": "visits.csv", **options}]}).summary()["mean"].item()
        for options in ({}, {"drop": ["patient"]})
    )
    assert abs(by_default - 0.5) < 0.12
    assert by_row > 0.85


def test_a_frames_index_of_patients_is_the_groups_and_the_protocol_says_so(project):
    results = run([visits().set_index("patient")], cv={"folds": 3, "repeats": 1})
    tested = results.predictions()
    assert (tested.groupby(tested.row // 4).fold.nunique() == 1).all()
    assert "keeping each group of rows on one side" in (results.folder / "report.md").read_text(encoding="utf-8")


def test_threads_on_large_data_give_the_predictions_of_one_job(project, monkeypatch):
    config = {"datasets": ["pima"], "samplers": ["smote", "ksmote"], "classifiers": ["random_forest", "svm"]}
    alone = imbench.run(config, jobs=1, quick=True, out="alone").predictions()
    monkeypatch.setattr(local, "_LARGE", 0)
    monkeypatch.setattr(local, "jobs_that_fit", lambda plan: 100)
    monkeypatch.setattr(local, "Worker", None)  # starting a process would fail
    pd.testing.assert_frame_equal(imbench.run(config, jobs=3, quick=True, out="threads").predictions(), alone)
