"""The formats that hold a matrix and its labels: npz, mat and LIBSVM."""

from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file

from imbench.data import limits
from imbench.data.loading import load_dataset
from tests.data.helpers import CASES, load, refusal, write

X = np.random.default_rng(0).normal(size=(30, 4)).round(3).clip(0)
Y = (np.arange(30) % 5 == 0).astype(int)
WORDS = np.array(["common", "rare"])[Y]


def npz(**arrays):
    np.savez_compressed("t.npz", **arrays)
    return "t.npz"


def mat(**arrays):
    savemat("t.mat", arrays, do_compression=True)
    return "t.mat"


def assert_is_the_data(data):
    np.testing.assert_array_equal(data.X, X)
    np.testing.assert_array_equal(data.y, Y)


@pytest.mark.parametrize("save", [npz, mat])
@pytest.mark.parametrize(
    ("y", "label"),
    [(Y, "1"), (Y[:, None], "1"), (Y[None], "1"), (2.0 * Y - 1, "1"), (Y == 1, "1"), (WORDS, "rare")],
)
def test_labels_of_any_shape_and_type_are_read(save, y, label):
    data = load_dataset(save(X=X, y=y, other=np.eye(2)))
    assert_is_the_data(data)
    assert data.positive_label == label


def test_matlabs_sparse_matrices_and_cells_are_read():
    assert_is_the_data(load_dataset(mat(X=sparse.csc_array(X), Y=sparse.csc_array(1.0 * Y[:, None]))))
    assert_is_the_data(load_dataset(mat(X=X, y=WORDS.astype(object))))


def test_the_options_work_on_arrays():
    data = load_dataset(npz(data=np.asfortranarray(X), label=Y + 1), drop="x0", missing=0)
    np.testing.assert_array_equal(data.X, np.where(X == 0, np.nan, X)[:, 1:])


@pytest.mark.parametrize("save", [npz, mat])
@pytest.mark.parametrize(
    ("arrays", "words"),
    [
        ({"A": X, "b": Y}, "holds A, b. Save the features as X"),
        ({"X": X.T, "y": Y}, "X has the shape (4, 30)"),
        ({"X": X, "y": np.eye(2)[Y]}, "and y (30, 2)"),
        ({"X": X.reshape(30, 2, 2), "y": Y}, "(30, 2, 2)"),
        ({"X": X * 1j, "y": Y}, "real numbers"),
        ({"X": X + np.inf, "y": Y}, "row 0: column 'x0' has an infinite value"),
    ],
)
def test_arrays_that_are_no_table_are_refused(save, arrays, words):
    assert words in refusal(save(**arrays))


@pytest.mark.parametrize("save", [npz, mat])
def test_a_cut_off_or_too_large_file_is_refused(monkeypatch, save):
    path = Path(save(X=X, y=Y))
    assert "damaged" in refusal(write(path.read_bytes()[:-40]))
    monkeypatch.setattr(limits, "MAX_CELLS", 100)
    assert "limit of 100 cells" in refusal(path)


class LeavesATrace:
    def __reduce__(self):
        return Path.touch, (Path("unpickled"),)


def test_nothing_is_unpickled():
    assert "'y' holds pickled objects" in refusal(npz(X=X, y=np.array([LeavesATrace()] * 30)))
    assert not Path("unpickled").exists()


def test_a_libsvm_file_is_no_table_of_words():
    data = load_dataset(CASES / "libsvm-file.txt")
    assert (data.y.sum(), data.X[:2].tolist()) == (16, [[4, 1, 1], [5, 1, 1]])
    assert [feature.name for feature in data.features] == ["x1", "x2", "x3"]


@pytest.mark.parametrize("zero_based", [True, False])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " # note\n\n"])
def test_what_scikit_learn_writes_as_libsvm_is_read_back(zero_based, newline):
    dump_svmlight_file(X, Y, "t.svm", zero_based=zero_based, comment="made up")
    assert_is_the_data(load("\ufeff" + Path("t.svm").read_text().replace("\n", newline)))


@pytest.mark.parametrize("line", ["1 2:1 1:1", "1 1:x", "1 1", "1,2 1:1", "yes 1:1", "1 99999999999:1", "1 1:inf"])
def test_a_bad_libsvm_line_is_refused_by_its_number(line):
    assert refusal(write("# about\n1 1:1\n\n-1 2:1\n" + line + "\n-1 1:3\n")).startswith("t.csv:5: ")


def test_the_queries_of_a_ranking_file_are_not_silently_lost():
    assert "has a qid" in refusal(write("1 qid:1 1:1\n0 qid:1 1:2\n"))
