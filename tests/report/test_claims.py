import numpy as np
import pytest
from pydantic import ValidationError
from scipy import stats

from imbench.errors import InputError
from imbench.metrics.catalog import METRICS
from imbench.results.claims import Claim
from tests.report.runs import dataset, experiment, invoke, write_run
from tests.report.test_prose import as_json, counted_run, set_counts


@pytest.mark.parametrize(
    ("claim", "result", "found"),
    [
        ({"rivals": ["z"]}, "holds", "4 of 4"),
        ({"sets": 2}, "holds", "2 of 4"),
        ({"sets": 3}, "holds in part", "2 of 4 sets (3 needed)"),
        ({}, "does not hold", "2 of 4 sets (4 needed)"),
        ({"sets": 10, "of": 17}, "holds in part", "(3 needed)"),
        ({"within": 0}, "holds in part", "3 of 4"),
        ({"within": 2}, "holds", "4 of 4"),
        ({"within": "16%"}, "holds in part", "3 of 4"),
        ({"within": "17%"}, "holds", "4 of 4"),
        ({"by": "mean"}, "holds", "17.5 for x against 15.2 for y"),
        ({"by": "mean", "datasets": ["c", "d"]}, "does not hold", "place 2 of 3"),
        ({"method": ["y", "z"], "datasets": ["d"]}, "holds", "12.0 for y against 10.0 for x"),
        ({"metric": "fp", "rivals": ["y"]}, "holds in part", "3 of 4"),
        ({"metric": "fp", "rivals": ["z"], "within": "100%"}, "holds", "4 of 4"),
        ({"metric": "fp", "at_most": 9}, "does not hold", "0 of 4"),
        ({"method": "z", "at_most": 0, "datasets": ["a"]}, "holds", "0.0 for z"),
        ({"at_least": 20}, "holds in part", "3 of 4"),
    ],
)
def test_a_claim_is_judged_as_by_hand(tmp_path, claim, result, found):
    (finding,) = as_json(counted_run(tmp_path, claims=[{"method": "x", "metric": "tp"} | claim]))["claims"]
    assert finding["result"] == result
    assert found in finding["found"]


def test_claims_with_the_same_words_are_the_parts_of_one(tmp_path):
    parts = [{"says": "z < x < y", "method": a, "rivals": [b], "metric": "tp", "by": "mean"} for a, b in ("xz", "yx")]
    assert [finding["result"] for finding in as_json(counted_run(tmp_path, claims=parts))["claims"]] == [
        "holds in part"
    ]


def test_a_claim_is_not_won_by_a_rivals_failure(tmp_path):
    trial = experiment(claims=[Claim(method="fair", metric="auc")])
    store = write_run(tmp_path, trial, change=lambda data, name, repeat, cell: name != "strong")
    assert as_json(store)["claims"][0]["result"] == "cannot be judged"


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ({"method": "ourz"}, "Did you mean 'ours'"),
        ({"rivals": ["q"]}, "unknown method 'q'"),
        ({"datasets": ["pimo"]}, "unknown data set"),
        ({"metric": "g-mean"}, "unknown metric"),
        ({"readings": {"r": {"ourz": "base"}}}, "Did you mean 'ours'"),
        ({"readings": {"r": {"ours": "q"}}}, "unknown method 'q'"),
        ({"rivals": ["base"], "readings": {"r": {"ours": "base"}}}, "against itself"),
        ({"sets": 2}, "2 of 1 data sets"),
        ({"method": ["ours", "base"]}, "no rival"),
    ],
)
def test_a_claim_that_an_experiment_cannot_judge_is_refused(claim, message):
    with pytest.raises(InputError, match=message):
        Claim(**{"method": "ours", "metric": "auc"} | claim).check_names(["ours", "base"], ["pima"], METRICS)


@pytest.mark.parametrize(
    "claim",
    [{"at_most": 0, "within": 1}, {"by": "mean", "sets": 2}, {"of": 3}, {"rivals": ["x"]}, {"metrics_needed": 2}],
)
def test_a_claim_that_contradicts_itself_is_refused(claim):
    with pytest.raises(ValidationError):
        Claim(method="x", metric="auc", **claim)


def judged(folder, true_positives, *claims):
    """`true_positives` gives each method's count in each repeat, on one set or in a dict by set."""
    by_set = {name: tp if isinstance(tp, dict) else {"a": tp} for name, tp in true_positives.items()}
    sets = [dataset(name, repeats=len(tp)) for name, tp in next(iter(by_set.values())).items()]

    def change(data, name, repeat, cell):
        set_counts(cell, by_set[name][data][repeat], 0)

    claims = [{"method": "x", "metric": "tp"} | claim for claim in claims or [{}]]
    return as_json(write_run(folder, experiment(sets, by_set, metrics=["tp"], claims=claims), change=change))["claims"]


@pytest.mark.parametrize("lead", [-4, -3, -2, -1, 0, 1, 2, 3, 4])
def test_one_gap_is_too_close_to_call_where_the_paired_t_test_on_repeats_cannot_tell(tmp_path, lead):
    y = np.array([6, 18, 9, 15, 12])
    x = y + lead + [2, -2, 2, -2, 0]
    clear = "holds" if lead > 0 else "does not hold"
    expected = clear if stats.ttest_rel(x, y).pvalue < 0.05 else "too close to call"
    assert (expected == clear) == (abs(lead) > 2)
    assert judged(tmp_path, {"x": x, "y": y})[0]["result"] == expected


def test_one_repeat_shows_no_noise_and_the_report_says_so(tmp_path):
    assert judged(tmp_path, {"x": [11], "y": [10]})[0]["result"] == "holds"
    assert "One repeat shows no noise" in " ".join(invoke(tmp_path).stdout.split())


def test_a_shared_first_is_not_too_close_however_much_the_repeats_differ(tmp_path):
    tp = [3, 20, 11]
    shared, sole = judged(tmp_path, {"x": tp, "y": tp}, {"within": 0}, {})
    assert (shared["result"], sole["result"]) == ("holds", "does not hold")


def test_many_close_losses_do_not_add_up_to_a_close_claim(tmp_path):
    x, y = dict.fromkeys("abcdefgh", (10, 12, 8, 9, 7)), dict.fromkeys("abcdefgh", (10,) * 5)
    one, every = judged(tmp_path, {"x": x, "y": y}, {"datasets": ["a"]}, {})
    assert (one["result"], every["result"]) == ("too close to call", "does not hold")


@pytest.mark.parametrize(("rival", "result"), [("poor", "too close to call"), ("good", "does not hold")])
def test_a_close_part_leaves_the_whole_open_only_if_the_other_parts_hold(tmp_path, rival, result):
    tp = {"x": [10, 14, 9], "near": [11, 11, 10], "poor": [1, 5, 0], "good": [20, 24, 19]}
    (finding,) = judged(tmp_path, tp, *({"says": "both", "rivals": [name]} for name in ("near", rival)))
    assert finding["result"] == result


@pytest.mark.parametrize("needed", [None, 1])
def test_several_metrics_must_be_won_on_the_same_set(tmp_path, needed):
    # x has more true positives than y on a and c, and fewer false positives on b, c and d. It ties on b and a.
    claims = [{"method": "x", "rivals": ["y"], "metric": ["tp", "fp"], "metrics_needed": needed}]
    claims.append(claims[0] | {"within": 0})
    strict, shared = (finding["found"] for finding in as_json(counted_run(tmp_path, claims=claims))["claims"])
    assert f"on {4 if needed else 1} of 4" in strict and f"on {4 if needed else 3} of 4" in shared


def test_a_claim_is_judged_under_each_reading_and_no_reading_is_a_rival(tmp_path):
    readings = {"bold": {"x": "x2"}, "timid": {"x": "x3"}, "strong rival": {"y": "y2"}}
    (finding,) = judged(tmp_path, {"x": [10], "x2": [20], "x3": [2], "y": [5], "y2": [15]}, {"readings": readings})
    assert finding["result"] == "holds"
    results = {name: reading["result"] for name, reading in finding["readings"].items()}
    assert results == {"bold": "holds", "timid": "does not hold", "strong rival": "does not hold"}
    assert "Holds: bold. Does not hold: timid; strong rival." in invoke(tmp_path, "to", "markdown").stdout


def test_a_reading_replaces_a_whole_sweep(tmp_path):
    tp = {"K[k=1]": [5], "K[k=2]": [4], "L[k=1]": [10], "L[k=2]": [11]}
    (finding,) = judged(tmp_path, tp, {"method": "K[k=1]", "readings": {"other": {"K": "L"}}})
    assert finding["result"] == "holds"
    assert "10.0 for L[k=1] against 11.0 for L[k=2]" in finding["readings"]["other"]["found"]


def test_a_claim_that_is_not_testable_still_tells_what_was_found(tmp_path):
    (finding,) = judged(tmp_path, {"x": [3], "y": [5]}, {"not_testable": "The data is ours."})
    assert (finding["result"], finding["as_found"]) == ("not testable here", "does not hold")
    assert "The data is ours." in finding["found"] and "3.0 for x against 5.0 for y" in finding["found"]
