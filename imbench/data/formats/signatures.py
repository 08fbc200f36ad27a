"""The formats that are not read, known by their first bytes, so that a refusal can name them."""

import re

from imbench.errors import InputError

START_BYTES = 512

_EXPORT = "Save the table as CSV or Parquet"
_UNPACK = "Unpack it"
_UNREAD = {
    rb"\xd0\xcf\x11\xe0": ("an old (xls) or locked Excel workbook", "Save it as xlsx or CSV, with no password"),
    rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis": ("an OpenDocument file", "Save it as xlsx or CSV"),
    rb"\$FL[23]": ("an SPSS file", _EXPORT),
    rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01": ("a Stata file", _EXPORT),
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}": ("a SAS file", _EXPORT),
    rb"RD[ABX][23]\r?\n|X\n\0\0\0": ("an R data file (RData or RDS)", "Save the table with write.csv"),
    rb"MATLAB 7\.3 MAT": ("a MATLAB 7.3 file", "Save it again with save('data.mat', 'X', 'y', '-v7')"),
    rb"\x89HDF": ("an HDF5 file", _EXPORT),
    rb"CDF[\x01\x02\x05]": ("a NetCDF file", _EXPORT),
    rb"\x80[\x02-\x05]|c(copy_reg|numpy\S*|pandas\S*)\n\w+\n": ("a pickle, and opening one can run any code", _EXPORT),
    rb"\x93NUMPY": ("a single NumPy array", "Save both arrays with numpy.savez(file, X=X, y=y)"),
    rb"SQLite format 3\0": ("an SQLite database", _EXPORT),
    rb"\0\x01\0\0Standard (Jet|ACE)": ("an Access database", _EXPORT),
    rb".{8}DUCK.\0": ("a DuckDB database", _EXPORT),
    rb"ARROW1\0|FEA1\0|\xff{4}": ("a Feather or Arrow file", _EXPORT),
    rb"Obj\x01": ("an Avro file", _EXPORT),
    rb"\x1f\x9d": ("compressed with Unix compress", "Unpack it with `gzip -d`"),
    rb"\x28\xb5\x2f\xfd": ("compressed with Zstandard", _UNPACK),
    rb"\x04\x22\x4d\x18": ("compressed with LZ4", _UNPACK),
    rb"7z\xbc\xaf": ("a 7-Zip archive", _UNPACK),
    rb"Rar!\x1a": ("a RAR archive", _UNPACK),
    rb".{257}ustar(\0|  \0)": ("a tar archive", _UNPACK),
    rb"\x89PNG|\xff\xd8\xff": ("a picture", "Give the data as CSV or xlsx"),
    rb"%PDF": ("a PDF", "Give the data as CSV or xlsx"),
    rb"(?i)<!doctype html|<html": ("a web page", "Download the data file itself"),
    rb"version https://git-lfs": ("a Git LFS pointer", "Run `git lfs pull` to get the data"),
    rb'(\[\s*)?\{\s*"': ("JSON", "Give the data as CSV, xlsx or Parquet"),
}


def refuse_unread_format(source: str, start: bytes) -> None:
    for signature, (name, remedy) in _UNREAD.items():
        if re.match(signature, start, re.DOTALL):
            raise InputError(f"{source}: is {name}. {remedy}.")
