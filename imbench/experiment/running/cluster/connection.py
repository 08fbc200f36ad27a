"""Reaching a dask scheduler, by its address or by the file that it writes."""

import json
import time
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

from imbench.errors import InputError

_CONNECT_SECONDS = 15


def connect(scheduler: str) -> Any:
    """A dask client."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs the `cluster` extra. Run: pip install 'imbench[cluster]'") from None
    path = Path(scheduler).expanduser()
    is_file = "://" not in scheduler and (path.suffix == ".json" or path.is_file())
    address = _address_in(path) if is_file else scheduler
    if address.startswith(("tls://", "wss://")):
        _check_certificates(scheduler)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Mismatched versions")  # each worker is checked, and named in a line
            return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        cause = str(error).partition("\n")[0] or "timed out"
        remedy = "The file may be an ended one's." if is_file else "Give the address that `dask scheduler` prints."
        raise InputError(f"--scheduler {scheduler}: no dask scheduler answers ({cause}). {remedy}") from None


def _address_in(path: Path) -> str:
    """The scheduler may be starting, so the file is waited for. Dask itself would wait for ever."""
    deadline = time.monotonic() + _CONNECT_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError, ValueError, LookupError, TypeError):
            return str(json.loads(path.read_bytes())["address"])
        time.sleep(0.1)
    problem = "holds no scheduler's address" if path.exists() else "no such file"
    raise InputError(f"--scheduler {path}: {problem}. Give the file that `dask scheduler --scheduler-file` writes.")


def _check_certificates(scheduler: str) -> None:
    from distributed.security import Security

    try:
        if Security().get_connection_args("client")["ssl_context"]:
            return
        problem = "needs certificates"
    except OSError as error:
        problem = f"its certificates cannot be read ({error.strerror})"
    raise InputError(
        f"--scheduler {scheduler}: {problem}. Set DASK_DISTRIBUTED__COMM__TLS__CA_FILE, "
        "DASK_DISTRIBUTED__COMM__TLS__CLIENT__CERT and DASK_DISTRIBUTED__COMM__TLS__CLIENT__KEY to their files."
    )
