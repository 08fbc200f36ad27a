import numpy as np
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
