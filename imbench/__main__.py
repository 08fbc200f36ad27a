import os
import sys

# `python -m` puts the working folder first, where a stray random.py would stand in for Python's.
# pathlib is not used, since it imports much that could be shadowed.
if sys.path[0] == os.getcwd() != __file__.removesuffix(f"{os.sep}imbench{os.sep}__main__.py"):  # noqa: PTH109
    del sys.path[0]

from imbench.cli.main import main

main(prog_name="imbench")
