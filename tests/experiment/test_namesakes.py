"""Configs of one name, and dicts without one, keep their own results."""

import json
import shutil
from pathlib import Path

import pytest

import imbench
from imbench.experiment.config import read_configs
from imbench.experiment.folders import paths
from imbench.experiment.runner import Run
from imbench.experiment.running.observer import Observer
from tests.experiment.support import assert_same, stored_cells

STUDY = "datasets: [glass1]\nclassifier: knn\nmetrics: [gmean]\ncv: {folds: 3, repeats: 1}\n"
LONG = "a-very-long-study-name-about-oversampling-on-the-keel-collection"
TABLE = "x,y\n" + "".join(f"{row % 7}.5,{row % 3 == 0}\n" for row in range(30))


def run(project, *words):
    return project.imbench("run", *words, "--jobs", 1).stderr


def shown(project, name):
    return project.imbench("report", name, "to", "csv").stdout


def in_python(data="glass1", classifiers=("knn",), fresh=False, out=None, **keys):
    config = {"datasets": [data], "classifiers": classifiers, "cv": {"folds": 3, "repeats": 1}} | keys
    return imbench.run(config, jobs=1, fresh=fresh, out=out)


@pytest.fixture
def namesakes(project):
    project.write("a/study.yaml", STUDY + "seed: 0")
    project.write("b/study.yaml", STUDY + "seed: 7")
    return project


@pytest.mark.parametrize(("first", "second"), [("name: study", "name: study"), (f"name: {LONG}-1", f"name: {LONG}-2")])
def test_a_config_never_shows_or_deletes_a_namesakes_results(project, first, second):
    project.write("a/study.yaml", STUDY + f"seed: 0\n{first}")
    project.write("b/study.yaml", STUDY + f"seed: 7\n{second}")
    run(project, "a/study.yaml")
    alone = shown(project, "a/study.yaml")
    assert "no run of it" in project.imbench("report", "b/study.yaml", status=2).stderr
    run(project, "b/study.yaml")
    run(project, "b/study.yaml", "--fresh")
    assert shown(project, "a/study.yaml") == alone != shown(project, "b/study.yaml")
    assert all("0 fits to do, 3 reused" in run(project, f"{each}/study.yaml") for each in "ab")
    folder = read_configs("a/study.yaml").default_folder
    assert sorted(Path("results").iterdir()) == [folder, folder.with_name(f"{folder.name}.2")]


def test_names_that_differ_in_case_keep_apart_where_the_disk_joins_them(project):
    project.write("a/study.yaml", STUDY)
    project.write("b/Study.yaml", STUDY + "seed: 7")
    run(project, "a/study.yaml")
    if not Path("results/Study").exists():
        Path("results/Study").symlink_to("study")
    assert f"in {Path('results/Study.2')}" in run(project, "b/Study.yaml", "--fresh")
    assert "0 fits to do" in run(project, "a/study.yaml")


def test_namesakes_that_start_at_once_get_a_folder_each(namesakes):
    runs = [Run(read_configs(f"{each}/study.yaml")) for each in "ab"]
    for each in runs:
        each.execute(Observer(), 1, None)
    assert [each.store.folder.name for each in runs] == ["study", "study.2"]


def test_a_shared_out_shows_the_last_run_and_fresh_keeps_the_others_cells(namesakes):
    run(namesakes, "a/study.yaml")
    first = shown(namesakes, "a/study.yaml")
    message = run(namesakes, "b/study.yaml", "--out", "results/study", "--fresh")
    assert f"showed the run of {Path('a/study.yaml')}. Its predictions are kept." in message
    assert "3 fits to do" in run(namesakes, "b/study.yaml", "--out", "results/study", "--fresh")
    assert "now shows the run of" in namesakes.imbench("report", "a/study.yaml", status=2).stderr
    assert "0 fits to do, 3 reused" in run(namesakes, "a/study.yaml", "--out", "results/study")
    assert shown(namesakes, "a/study.yaml") == first


def test_fresh_clears_the_cells_of_a_configs_earlier_edits(namesakes):
    run(namesakes, "a/study.yaml", "--set", "seed=3")
    run(namesakes, "a/study.yaml", "--fresh")
    assert len(stored_cells()) == 1


@pytest.mark.parametrize("transfer", [shutil.move, shutil.copytree])
def test_a_project_can_be_moved_or_copied(project, monkeypatch, tmp_path, transfer):
    for each in "ab":
        project.write(f"old/{each}/study.yaml", STUDY.replace("glass1", "d.csv"))
        project.write(f"old/{each}/d.csv", TABLE + ("" if each == "a" else "9,True\n"))
    monkeypatch.chdir("old")
    for each in "ab":
        run(project, tmp_path / f"old/{each}/study.yaml")
    monkeypatch.chdir(tmp_path)
    transfer("old", "new")
    monkeypatch.chdir("new")
    expected = f"Read {Path('results/study.2')}, the run of {Path('b/study.yaml')}.\n"
    assert project.imbench("report", "b/study.yaml").stderr == expected
    assert f"0 fits to do, 3 reused, in {Path('results/study.2')}" in run(project, "b/study.yaml")
    stored = [path for path in Path("results").rglob("*") if path.is_file()]
    assert not any(tmp_path.name.encode() in path.read_bytes() for path in stored)


def test_a_config_that_was_moved_keeps_its_folder(namesakes):
    run(namesakes, "a/study.yaml")
    shutil.move("a", "c")
    assert f"in {Path('results/study.2')}" in run(namesakes, "b/study.yaml")
    assert f"0 fits to do, 3 reused, in {Path('results/study')}\n" in run(namesakes, "c/study.yaml")


def test_a_folder_that_knows_no_config_is_adopted_once(namesakes):
    run(namesakes, "a/study.yaml")
    manifest = Path("results/study/manifest.json")
    manifest.write_text(json.dumps({k: v for k, v in json.loads(manifest.read_text()).items() if k != "origin"}))
    shutil.rmtree("results/study/.configs")
    assert namesakes.imbench("report", "a/study.yaml").stderr == f"Read {Path('results/study')}.\n"
    assert "0 fits to do" in run(namesakes, "a/study.yaml")
    assert f"in {Path('results/study.2')}" in run(namesakes, "b/study.yaml")


def test_a_path_outside_the_project_is_stored_without_the_machines_folders(project, tmp_path):
    elsewhere = Path(tmp_path.anchor, "scratch", "out")
    way = paths.stored(Path("a/study.yaml"), elsewhere)
    assert way.startswith("a/study.yaml//") and tmp_path.name not in way
    assert paths.followed(way, elsewhere) == tmp_path / "a/study.yaml"
    assert not paths.leads_to(way, elsewhere, tmp_path / "other/a/study.yaml")


def test_two_unnamed_dicts_keep_their_own_results(project):
    first = in_python()
    before = shown(project, first.folder)
    second = in_python("pima", fresh=True)
    assert (first.folder.name, second.folder.name) == ("experiment", "experiment.2")
    assert shown(project, first.folder) == before
    assert (again := in_python()).fits_done == 0 and again.folder == first.folder


def test_a_dict_with_a_method_added_continues_and_an_edited_one_reuses_what_it_can(project):
    first = in_python()
    grown = in_python(classifiers=["knn", "naive_bayes"])
    assert (grown.folder, grown.fits_reused) == (first.folder, 3)
    edited = in_python(classifiers=["knn", "cart"])
    assert (edited.folder.name, edited.fits_done, edited.fits_reused) == ("experiment.2", 3, 3)
    assert edited.summary()["mean"].notna().all() and "naive_bayes" in shown(project, first.folder)


def test_a_dict_keeps_its_folder_if_it_has_a_name_or_only_its_data_file_changed(project):
    assert in_python(name="mine").folder == in_python(name="mine", seed=1, fresh=True).folder
    assert in_python(name="mine").fits_done == 0
    project.write("d.csv", TABLE)
    first = in_python("d.csv")
    project.edit("d.csv", "6.5", "9.5")
    assert "out of date: d.csv changed" in project.imbench("report", first.folder).stderr
    assert in_python("d.csv").folder == first.folder


def test_results_keep_their_numbers_whatever_happens_to_the_folder(project):
    results = in_python()
    before = results.predictions(), results.summary(["mcc", "fit_seconds"])
    in_python(fresh=True)
    assert_same(results.summary(["mcc", "fit_seconds"]), before[1])
    shutil.rmtree("results")
    assert_same(results.predictions(), before[0])
