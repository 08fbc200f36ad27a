from types import SimpleNamespace

import openpyxl
import psutil
import pytest

from imbench.data import limits
from imbench.data.catalog import lzw
from imbench.data.formats import reading, workbooks
from imbench.errors import InputError
from tests.data.helpers import refusal, table, write


def test_a_file_past_the_size_limit_is_not_read(monkeypatch):
    monkeypatch.setattr(reading, "MAX_FILE_BYTES", 100)
    assert "larger than the limit" in refusal(write(table()))


def test_too_many_columns_are_refused():
    assert "limit is 50,000" in refusal(write(("1," * limits.MAX_COLUMNS + "a\n") * 3))


def test_an_endless_line_is_refused():
    assert "limit of 4,000,000 characters" in refusal(write("1" * 5_000_000))


def test_too_many_levels_are_refused():
    assert "10,001 levels" in refusal(write(table(20_002, shop=lambda row: f"s{row // 2}")))


def test_a_small_sparse_file_that_would_fill_the_memory_is_refused():
    header = "@relation t\n" + "".join(f"@attribute a{column} numeric\n" for column in range(5_000))
    assert "limit of 500,000,000 cells" in refusal(write(header + "@data\n" + "{}\n" * 110_000))


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_WORKBOOK_BYTES", 1_000)
    openpyxl.Workbook().save("t.xlsx")
    assert "unpacks past the limit" in refusal("t.xlsx")


def test_a_table_that_the_memory_cannot_hold_is_refused_before_it_is_made(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=2**28))
    assert "t.csv: does not fit into the memory" in refusal(write("1 40000:1\n-1 1:1\n" * 500))


@pytest.mark.parametrize("step", ["formats.delimited.collect", "loading.build_dataset"])
def test_running_out_of_memory_is_one_line(monkeypatch, step):
    monkeypatch.setattr(f"imbench.data.{step}", lambda *_: bytearray(2**60))
    assert "t.csv: does not fit into the memory" in refusal(write(table()))


def compress(text):
    """A plain twin of Unix compress, for a text too short to fill its table."""
    codes, phrases, phrase = [], {bytes([byte]): byte for byte in range(256)}, b""
    for byte in (bytes([byte]) for byte in text):
        if phrase + byte not in phrases:
            codes.append(phrases[phrase])
            phrases[phrase + byte], phrase = len(phrases) + 1, b""
        phrase += byte
    bits = "".join(
        f"{code:0{max(9, (256 + n).bit_length())}b}"[::-1] for n, code in enumerate([*codes, phrases[phrase]])
    )
    return b"\x1f\x9d\x90" + int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")


def test_compressed_text_is_restored_up_to_the_limit(monkeypatch):
    text = b"aaaaaaa" + table(900, n=lambda row: row * row).encode()
    assert lzw.uncompress("t.Z", compress(text)) == text
    monkeypatch.setattr(lzw, "MAX_MEMBER_BYTES", 1_000)
    with pytest.raises(InputError, match="past the limit"):
        lzw.uncompress("t.Z", compress(text))
