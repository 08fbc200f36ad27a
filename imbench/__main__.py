import os
import sys

# `python -m` puts the working folder first, where a stray random.py would stand in for Python's.
if sys.path[0] == os.getcwd():  # noqa: PTH109 - pathlib imports much that could be shadowed
    del sys.path[0]

from imbench.cli.main import main

main(prog_name="imbench")
