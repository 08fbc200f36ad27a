"""The largest input that is read. Each is far above real use, and is checked before the work that it would cost."""

from collections.abc import Iterator
from contextlib import contextmanager

from imbench.errors import InputError

MAX_FILE_BYTES = 4 * 2**30
MAX_WORKBOOK_BYTES = 2**30
MAX_PACKING_RATIO = 500
ANY_RATIO_BYTES = 128 * 2**20
MAX_LINE_CHARACTERS = 4_000_000
MAX_COLUMNS = 50_000
MAX_CELLS = 500_000_000
MAX_LEVELS = 10_000
MAX_CLASSES = 1_000
MAX_DOWNLOAD_BYTES = 256 * 2**20
MAX_MEMBER_BYTES = 64 * 2**20
MAX_ARCHIVE_DEPTH = 3

_FEW_CELLS = 10_000_000
_LEAST_BYTES_PER_CELL = 16  # a column, and its copy in the matrix


def check_shape(source: str, rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"{source}: has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. Save fewer of them.")
    if rows * columns > MAX_CELLS:
        raise InputError(f"{source}: has more than the limit of {MAX_CELLS:,} cells. Save fewer rows or columns.")
    if rows * columns > _FEW_CELLS:
        import psutil

        # The system would end the process without a word, long before an allocation fails.
        if rows * columns * _LEAST_BYTES_PER_CELL > psutil.virtual_memory().total:
            raise _too_large(source)


def check_unpacked(source: str, size: int, packed_size: int | None = None) -> None:
    """The ratio stops a small file that unpacks without end, long before the size would."""
    if size > MAX_FILE_BYTES:
        raise InputError(f"{source}: unpacks past the limit of {MAX_FILE_BYTES >> 30} GiB. Save a sample of it.")
    if packed_size is not None and size > max(ANY_RATIO_BYTES, MAX_PACKING_RATIO * packed_size):
        raise InputError(
            f"{source}: unpacks past the limit of {MAX_PACKING_RATIO} times its size. If it is sound, unpack it first."
        )


@contextmanager
def within_memory(source: str) -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        error.__traceback__ = None  # its frames hold what was read, and the message needs room
        raise _too_large(source) from None


def _too_large(source: str) -> InputError:
    return InputError(f"{source}: does not fit into the memory. Save fewer rows or columns.")
