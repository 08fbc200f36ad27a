"""LIBSVM's and SVMlight's text: a label, then position:value for each cell that is not zero."""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from itertools import islice

from imbench.data.formats.arrays import table_of_arrays
from imbench.data.formats.bulk import place_by_rereading
from imbench.data.formats.table import RawTable, Record
from imbench.data.formats.text import TextFile
from imbench.errors import InputError

# The label's form tells it from a date before a time. Labels that are words or lists match, to be refused by line.
_LINE = re.compile(r"([-+]?\d*\.?\d+(e[-+]?\d+)?|[a-z]+|\d+(,\d+)+)( (\d+|qid):[-+.\w]+)+", re.IGNORECASE)


def is_libsvm(file: TextFile) -> bool:
    """Most of the first lines will do, so that a broken one is named. A row of zeros is a label alone."""
    rows = [cells[:20] for _, cells in islice(_records(file), 50) if len(cells) > 1]
    return 2 * sum(bool(_LINE.fullmatch(" ".join(cells))) for cells in rows) > len(rows)


def read_libsvm(file: TextFile) -> RawTable:
    from sklearn.datasets import load_svmlight_file

    place = place_by_rereading(file.source, lambda: _records(file))
    if any(cell.startswith("qid:") for cell in next(_records(file))[1]):
        raise InputError(f"{place(0)}: has a qid, as files for ranking do. Save a CSV, and name that column `groups`.")
    with file.open() as text:
        stream = BytesIO(text.read().encode())
    try:
        X, y = load_svmlight_file(stream, zero_based=True)
    except (ValueError, OverflowError):
        line = stream.getvalue().count(b"\n", 0, stream.tell() - 1) + 1  # the parser stops at the bad line
        raise InputError(
            f"{file.source}:{line}: is no LIBSVM line. "
            "Write one number as the label, then position:value pairs with rising positions."
        ) from None
    first = int(0 not in X.indices)
    return replace(table_of_arrays(file.source, X[:, first:], y, first), place=place)


def _records(file: TextFile) -> Iterator[Record]:
    for number, line in enumerate(file.lines(), 1):
        if cells := line.partition("#")[0].split():
            yield number, cells
