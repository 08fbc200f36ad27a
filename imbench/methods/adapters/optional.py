"""XGBoost, which imbench does not install: it comes as `xgboost` and `xgboost-cpu`, which overwrite each other."""

import sys

from imbench.methods.parameters import ParameterError

_LOWEST_XGBOOST = 3


class LibraryError(ParameterError):
    """A method's library cannot be used. It is refused wherever a bad parameter is."""

    def __str__(self) -> str:
        return f"{self.parameter} {self.problem}"


def check_xgboost() -> None:
    is_mac = sys.platform == "darwin"
    try:
        from xgboost import __version__ as version
    except ImportError:
        raise LibraryError(
            "XGBoost", f"is not installed. Run: pip install {'xgboost' if is_mac else 'xgboost-cpu'}"
        ) from None
    except ValueError:  # its XGBoostError, when its compiled part does not load
        remedy = "Run: brew install libomp" if is_mac else "`python -c 'import xgboost'` says why"
        raise LibraryError("XGBoost", f"cannot be loaded, perhaps for lack of OpenMP. {remedy}") from None
    if int(version.partition(".")[0]) < _LOWEST_XGBOOST:
        raise LibraryError("XGBoost", f"{version} is too old. Upgrade it to {_LOWEST_XGBOOST}.0 or newer")
