"""Which cells of format 1 still hold what a fit would give.

That format hashed our source where there are now revisions. Its code was revision 1 of everything.
"""

from functools import lru_cache

import numpy as np

from imbench.data.dataset import Dataset
from imbench.experiment.versions import feature_release
from imbench.results.cell import Cell

_SAFE_SIZE = 1e100
"""Format 1's scaling could overflow on values beyond this, or on those below its inverse."""


def still_holds(cell: Cell, fingerprint: dict[str, str], data: Dataset) -> bool:
    """Whether a cell of format 1 did not fail, and would come out the same under this fingerprint."""
    old = cell.fingerprint | {"numpy": feature_release(cell.fingerprint.get("numpy", ""))}
    same_code = all(old.get(name, "revision 1") == value for name, value in fingerprint.items())
    return cell.error is None and same_code and _is_of_safe_size(data)


@lru_cache(maxsize=1)
def _is_of_safe_size(data: Dataset) -> bool:
    sizes = np.abs(data.X)
    return not ((sizes > _SAFE_SIZE) | ((sizes > 0) & (sizes < 1 / _SAFE_SIZE))).any()
