import re

import numpy as np
import pandas as pd
import pytest
from scipy.io import arff

from imbench.data.formats import bulk
from imbench.data.loading import load_dataset
from tests.data.helpers import CASES, SHIPPED, load, refusal, roles, write

HEADER = "@relation t\n@attribute a real [0, 9]\n@attribute k {v, u}\n@attribute class {n, p}\n"
ROWS = "@data\n1, u, n\n2, v, p\n3, v, n\n"


@pytest.fixture(autouse=True, params=["line by line", "in bulk"])
def reader(request, monkeypatch):
    if request.param == "in bulk":
        monkeypatch.setattr(bulk, "LARGE_BYTES", 0)


def test_a_header_in_every_odd_spelling_is_read():
    facts = load_dataset(CASES / "odd-header.dat").characteristics()
    assert [facts[key] for key in ("rows", "features", "positives", "missing_cells")] == [40, 3, 10, 2]


def test_the_values_agree_with_scipys_arff_reader():
    data = load_dataset("abalone9-18")
    lines = (SHIPPED / "abalone9-18.dat").read_text().replace(", ", ",").splitlines()
    text = "\n".join(line.split("[")[0] for line in lines if not line.startswith(("@input", "@output")))
    expected, about = arff.loadarff(write(text, "t.arff"))
    names = about.names()
    assert [data.features[0].levels[int(code)] for code in data.X[:, 0]] == expected[names[0]].astype(str).tolist()
    np.testing.assert_array_equal(data.X[:, 1:], expected[names[1:-1]].tolist())
    np.testing.assert_array_equal(data.y, expected[names[-1]] == b"positive")


def test_levels_keep_the_declared_order():
    data = load(HEADER + ROWS)
    assert (data.features[1].levels, data.X[:, 1].tolist()) == (("v", "u"), [1, 0, 0])


def test_only_the_inputs_are_features_and_the_output_may_come_first():
    header = "@relation t\n@attribute c{0,1}\n@attribute a integer[0,3]\n@attribute id real\n@attribute b real\n"
    data = load(header + "@input a,,id\n@output c\n@data\n0,1,1,5\n1.0,2,2,5\n0,3,3,5\n")
    assert roles(data) == {"c": "target", "a": "numeric", "id": "numeric", "b": "not an input"}
    assert data.y.tolist() == [0, 1, 0]


def test_quotes_escapes_and_comments_are_read():
    data = load(
        "% about\n@RELATION 'a b'\n@ATTRIBUTE 'the kind' {'x, y', \"it's\", 'a\\'b'}\n@attribute class {n,p}\n@DATA\n"
        "'x, y',n\n% between, rows\n\"it's\" , 'p'\n'a\\'b',n\n"
    )
    assert (data.features[0].name, data.features[0].levels) == ("the kind", ("x, y", "it's", "a'b"))
    assert (data.X[:, 0].tolist(), data.y.tolist()) == ([0, 1, 2], [0, 1, 0])


def test_a_sparse_row_leaves_out_zeros_and_first_levels():
    data = load(HEADER + "@data\n{}\n{0 2.5, 2 p}\n{0 ?, 1 'u'}\n")
    np.testing.assert_array_equal(data.X, [[0, 0], [2.5, 0], [np.nan, 1]])
    assert data.y.tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEADER + ROWS + "x, u, n\n", "t.csv:9: column 'a' has 'x'"),
        (HEADER + ROWS + "1, w, n\n", "t.csv:9: column 'k' has 'w', which its @attribute line lacks"),
        (HEADER + ROWS + "1, u, q\n", "t.csv:9: column 'class' has 'q'"),
        (HEADER + ROWS + "1, u\n", "t.csv:9: has 2 value(s)"),
        (HEADER + ROWS + "1, u, n, {2}\n", "t.csv:9: has 4 value(s)"),
        (HEADER + ROWS + "{7 1}\n", "t.csv:9: cannot read '7 1'"),
        (HEADER + ROWS + "{0 1}, {2}\n", "t.csv:9: cannot read"),
        (HEADER + ROWS + HEADER + ROWS, "t.csv:9: a second header"),
        (HEADER, "no @data line"),
        (HEADER + "@data\n", "no data rows"),
        (HEADER + "1, u, n\n", "t.csv:5: '1, u, n' is no header line"),
        (HEADER + "@inputs a, kk\n" + ROWS, "t.csv:5: 'kk' has no @attribute line above. Did you mean 'k'?"),
        (HEADER + "@atribute b real\n" + ROWS, "Did you mean '@attribute'?"),
        (HEADER + "@attribute a real\n" + ROWS, "declared twice"),
        (HEADER.replace("real", "relational") + ROWS, "t.csv:2: the attribute 'a' has the type"),
    ],
)
def test_a_broken_file_is_refused_with_its_place(text, words):
    assert words in refusal(write(text))


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        ("comment.arff", lambda text: text.replace(" % checked", "")),
        ("spaces.arff", lambda text: re.sub(r"(?<=\d) ", ",", text)),
        ("nomspaces.arff", lambda text: text.replace("a b c", "a,b,c")),
    ],
)
def test_wekas_comments_and_spaces_give_what_scipy_reads_without_them(name, plain):
    data = load_dataset(CASES / name)
    expected, about = arff.loadarff(write(plain((CASES / name).read_text()), "t.arff"))
    for feature, values in zip(data.features, data.X.T, strict=True):
        cells = [feature.levels[int(code)].encode() for code in values] if feature.levels else values.tolist()
        assert cells == expected[feature.name].tolist()
    assert len(data.features) == len(about.names()) - 1
    np.testing.assert_array_equal(data.y, expected["class"] == b"pos")


@pytest.mark.parametrize(
    "text",
    [
        HEADER + ROWS.replace("p\n", "p% sure, or {not}\n"),
        HEADER + ROWS.replace("p\n", "'p' % it's 100% sure\n"),
        HEADER + ROWS.replace("2, v, p", "{0 2, 2 p} % sparse"),
        HEADER + ROWS.replace("2, v, p", "2 'v'\tp % by hand"),
        HEADER + ROWS.replace("2, v, p", "2 v, p"),
        HEADER + ROWS.replace("2, v, p", "2%, v, p % in per cent"),
        HEADER.replace("\n", " % of {a, b}\n") + "@inputs a, k % both\n" + ROWS,
        HEADER.replace("{v, u}", "{'v' \"u\"}") + ROWS,
    ],
)
def test_comments_and_spaces_change_nothing(text):
    assert load(text).fingerprint == load(HEADER + ROWS).fingerprint


def test_a_level_may_hold_a_space_or_a_per_cent_sign():
    header = "@relation t\n@attribute k {very low, 5 %}\n@attribute class {10%, '% rest'}\n@data\n"
    data = load(header + "very low,10%\n5 %,10% % sure\n5 %,'% rest'\n")
    assert (data.features[0].levels, data.X[:, 0].tolist()) == (("very low", "5 %"), [0, 1, 1])
    assert data.y.tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("name", "form"), [("compact", "%Y%m%d"), ("dmy", "%d/%m/%Y"), ("mdy-dots", "%m.%d.%Y"), ("ymd2", "%y-%m-%d")]
)
def test_a_declared_date_pattern_is_obeyed(name, form):
    path = CASES / f"date-{name}.arff"
    moments = pd.to_datetime(pd.read_csv(path, skiprows=5, header=None, dtype=str)[1], format=form)
    np.testing.assert_array_equal(load_dataset(path, time="d").times, (moments - pd.Timestamp(0)).dt.days)


def dated(pattern, cell):
    return f"@relation t\n@attribute d date {pattern}\n@attribute class {{n,p}}\n@data\n?,n\n'{cell}',p\n?,n\n"


@pytest.mark.parametrize(
    ("pattern", "cell"),
    [
        ("\"yyyy-MM-dd'T'HH:mm:ss.SSSZ\"", "1970-01-02T19:00:00.000+0100"),
        ("'EEE, d MMMM yy h:mm a' % spelt out", "Fri, 2 January 70 6:00 PM"),
        ("'yyyy-MM-dd hh:mm'", "1970-01-02 18:00"),
        ("DDD/yyyy/HH", "002/1970/18"),
        ("% no pattern", "1970-01-02T18:00:00"),
    ],
)
def test_javas_letters_are_understood(pattern, cell):
    np.testing.assert_array_equal(load(dated(pattern, cell), keep="d").X[:, 0], [np.nan, 1.75, np.nan])


def test_a_date_or_a_pattern_that_cannot_be_read_is_refused():
    assert "t.csv:6: column 'd' has '13/2020', which does not fit" in refusal(write(dated("MM/yyyy", "13/2020")))
    assert "t.csv:2: cannot read 'ww'" in refusal(write(dated("yyyy-ww", "2020-40")))
