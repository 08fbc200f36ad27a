import re
from importlib import import_module

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Annotation, Text

from imbench.report import sources
from imbench.report.figures.axis import place_steps
from imbench.report.figures.canvas import rendered
from imbench.report.figures.fit_time import frontier
from imbench.report.figures.plan import plans
from imbench.report.scores import StoredRun
from imbench.report.writing import write_run_report
from imbench.results.figures import FigureRequest
from tests.report.runs import dataset, experiment, method, write_run

PREPRINT_WIDTH = 345 / 72.27


@pytest.fixture(scope="module")
def scores(tmp_path_factory):
    """The set "b" lacks the highest level."""
    levels = [("a", 0), ("a", 0.1), ("a", 0.4), ("b", 0), ("b", 0.1)]
    sets = [dataset(f"{name}[label_noise={x}]", rows=40, repeats=1, varied={"label_noise": x}) for name, x in levels]
    swept = [{"k": k, "pull": pull} for k in (7, 3, 5, 9) for pull in (0, 0.1, 0.2, 0.4)]
    methods = [method("Ours[k={k},pull={pull}]".format(**each), sweep_of="Ours", swept=each) for each in swept]
    figures = [FigureRequest(kind="bars"), FigureRequest(kind="robustness")]
    trial = experiment(sets, methods, metrics=["auc"], figures=figures)
    return StoredRun(write_run(tmp_path_factory.mktemp("run"), trial)).experiments[0]


def drawn(scores, drawer):
    plan = next(plan for plan in plans(scores) if plan.drawer.startswith(drawer))
    module, function = plan.drawer.split(":")
    return getattr(import_module(f"imbench.report.figures.{module}"), function)(*plan.arguments)


@pytest.mark.parametrize("drawer", ["bars:by", "bars:rob", "sweep", "heat", "levels", "critical", "curves", "fit_time"])
def test_type_has_7_pt_even_where_a_figure_is_shrunk_to_a_preprint(scores, drawer):
    figures = []
    pdf = rendered(lambda: figures.append(drawn(scores, drawer)) or figures[0], ["pdf"])["pdf"]
    width = float(re.search(rb"/MediaBox \[ 0 0 (\S+)", pdf)[1]) / 72
    smallest = min(text.get_fontsize() for text in figures[0].findobj(Text) if text.get_text())
    assert smallest * min(1, PREPRINT_WIDTH / width) >= 7


@pytest.mark.parametrize(
    ("steps", "places"),
    [
        ([0, 0.1, 0.2, 0.4], [0, 0.25, 0.5, 1]),
        ([1, 10, 1000], [0, 1 / 3, 1]),
        ([5, 10, 50, 100], np.log([1, 2, 10, 20]) / np.log(20)),
        ([1, 26, 51, 101], [0, 0.25, 0.5, 1]),
        ([0, 0.01, 0.1, 1], [0, 1 / 3, 2 / 3, 1]),
        (["a", 1, None], [0, 0.5, 1]),
    ],
)
def test_a_parameters_values_are_drawn_to_scale(steps, places):
    panel = Figure().add_subplot()
    x = place_steps(panel, steps, 2)
    along = panel.xaxis.get_transform().transform(x)
    assert (along - along[0]) / np.ptp(along) == pytest.approx(places)


def test_the_heat_map_puts_each_mean_at_its_two_values(scores):
    (panel,) = drawn(scores, "heat").axes
    cells = {text.get_position(): text.get_text() for text in panel.texts}
    position = scores.methods.index("Ours[k=7,pull=0.1]")
    mean = np.mean([row[position].samples["auc"].mean() for row in scores.outcomes])
    assert (panel.get_xlabel(), len(cells), cells[2, 1]) == ("k", 16, f"{mean:.3f}")


def test_a_line_across_levels_rests_on_the_same_data_sets_at_each(scores):
    (panel,) = drawn(scores, "levels").axes
    of_a = [[outcome.samples["auc"].mean() for outcome in row] for row in scores.outcomes[:3]]
    assert panel.lines[0].get_xdata().tolist() == [0, 0.1, 0.4]
    assert panel.lines[-1].get_ydata().tolist() in np.transpose(of_a).tolist()


def test_the_frontier_holds_the_points_that_no_faster_one_matches():
    assert frontier(np.array([3, 1, 2, 4, 1]), np.array([0.9, 0.5, 0.5, 0.8, 0.4])) == [1, 0]


def test_a_crowded_figure_names_points_in_place_of_a_legend_and_no_two_names_touch(scores):
    figure = drawn(scores, "fit_time")
    rendered(lambda: figure, ["png"])
    boxes = [Text.get_window_extent(name) for name in figure.findobj(Annotation)]
    assert not figure.legends and 1 < len(boxes) < 16
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_a_figure_is_drawn_again_by_other_code(tmp_path, monkeypatch):
    store = write_run(tmp_path, experiment(["a"], ["x"], figures=[FigureRequest(kind="bars")]))
    write_run_report(store)
    picture = tmp_path / "figures/trial-bars-gmean.png"
    before = picture.stat().st_mtime_ns
    monkeypatch.setattr(sources, "drawing_code", lambda: "other")
    write_run_report(store)
    assert picture.stat().st_mtime_ns != before
