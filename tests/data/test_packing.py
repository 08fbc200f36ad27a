import bz2
import gzip
import lzma
import pickle
import sqlite3
import tarfile
from contextlib import closing
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from imbench.data import limits
from imbench.data.formats import bulk
from imbench.data.loading import expand, load_dataset
from tests.data.helpers import CASES, refusal, table, write, zipped

PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zip": lambda content: zipped({"folder/": "", "folder/t": content, "__MACOSX/folder/._t": "junk"}),
}
FRAME = pd.read_csv(CASES / "mixed-columns.csv")


@pytest.mark.parametrize("suffix", PACKERS)
@pytest.mark.parametrize("name", ["mixed-columns.csv", "odd-header.dat", "libsvm-file.txt"])
@pytest.mark.parametrize("large_bytes", [0, bulk.LARGE_BYTES])
def test_a_packed_file_is_the_same_data_set(monkeypatch, suffix, name, large_bytes):
    monkeypatch.setattr(bulk, "LARGE_BYTES", large_bytes)
    plain = load_dataset(CASES / name)
    packed = load_dataset(write(PACKERS[suffix]((CASES / name).read_bytes()), f"{name}.{suffix}"))
    assert (packed.name, packed.fingerprint) == (plain.name, plain.fingerprint)


def test_a_binary_table_may_be_packed_too():
    FRAME.to_excel("t.xlsx", index=False)
    for content in (Path("t.xlsx").read_bytes(), FRAME.to_parquet()):
        assert load_dataset(write(zipped({"t": content}))).fingerprint == load_dataset(FRAME).fingerprint


def test_a_glob_finds_packed_files_and_each_has_its_own_name():
    for name in ("a.csv.gz", "b.GZ", "v1.2.gz"):
        write(gzip.compress(table().encode()), name)
    assert [load_dataset(source).name for source in expand("*.[gG][zZ]", Path())] == ["a", "b", "v1.2"]


@pytest.mark.parametrize("pack", PACKERS.values())
def test_a_bad_line_and_a_cut_off_file_are_named(pack):
    assert "t.csv:42: column 'x' has 'oops'" in refusal(write(pack(table().encode() + b"oops,no\n")))
    assert "is a damaged" in refusal(write(pack(table().encode())[:-30]))


@pytest.mark.parametrize("pack", PACKERS.values())
@pytest.mark.parametrize(("limit", "words"), [("ANY_RATIO_BYTES", "500 times its size"), ("MAX_FILE_BYTES", "GiB")])
def test_unpacking_stops_at_a_limit(monkeypatch, pack, limit, words):
    monkeypatch.setattr(limits, limit, 2**20)
    assert words in refusal(write(pack(b"0" * 2**23)))


def saved(save):
    stream = BytesIO()
    save(stream)
    return stream.getvalue()


def tarred(stream):
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        archive.add(CASES / "ratio.csv", "ratio.csv")


def database():
    with closing(sqlite3.connect(":memory:")) as connection:
        FRAME.to_sql("t", connection)
        return connection.serialize()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: zipped({"a.csv": "", "b.csv": ""}), "zip of 2 files (a.csv, b.csv)"),
        (lambda: gzip.compress(gzip.compress(b"a")), "archive within an archive"),
        (lambda: saved(tarred), "tar archive"),
        (lambda: saved(FRAME.to_feather), "Feather"),
        (lambda: saved(lambda stream: FRAME.add_prefix("c").to_stata(stream, version=114)), "Stata"),
        (lambda: saved(lambda stream: FRAME.add_prefix("c").to_stata(stream, version=118)), "Stata"),
        (lambda: saved(lambda stream: np.save(stream, np.eye(2))), "single NumPy array"),
        (lambda: pickle.dumps(FRAME, 0), "pickle"),
        (lambda: gzip.compress(pickle.dumps(FRAME)), "pickle"),
        (database, "SQLite"),
        (lambda: gzip.compress(b"RDX3\nX\n\0\0\0\3"), "RData"),
        (lambda: b"$FL2@(#) IBM SPSS", "SPSS"),
        (lambda: b"HEADER RECORD*******LIBRARY", "SAS"),
        (lambda: b"\x89HDF\r\n\x1a\n", "HDF5"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "xls"),
        (lambda: b"MATLAB 7.3 MAT-file, Platform", "'-v7'"),
    ],
)
def test_a_format_that_is_not_read_is_named(content, words):
    assert words in refusal(write(content()))
