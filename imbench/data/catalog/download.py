"""Bring a file over HTTP, with time-outs, retries and a limit on its size."""

import ssl
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from requests.utils import select_proxy
from urllib3 import BaseHTTPResponse, Retry, exceptions

from imbench.data.limits import MAX_DOWNLOAD_BYTES
from imbench.errors import InputError

TRIES = 3
CONNECT_SECONDS = 10.0
SILENCE_SECONDS = 15.0
PAUSE_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 60.0
_TOTAL_SECONDS = 600
_WORTH_RETRYING = (408, 429, 500, 502, 503, 504)
# A host that is down must not cost its time-outs once for each of 100 sets.
_MOST_FAILURES_IN_A_ROW = 4


class _BoundedRetry(Retry):
    def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
        with suppress(exceptions.InvalidHeader):
            return min(super().get_retry_after(response) or 0, LONGEST_PAUSE_SECONDS)
        return None


class Downloader:
    def __init__(self) -> None:
        retry = _BoundedRetry(
            TRIES - 1, status_forcelist=_WORTH_RETRYING, backoff_factor=PAUSE_SECONDS, raise_on_status=False
        )
        self._session = requests.Session()
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=retry))
        self._failures: dict[str, list[str]] = defaultdict(list)

    def get(self, url: str, query: str = "") -> bytes:
        """Raise InputError, which says why, if the file cannot be had. It omits the query, which may hold a token."""
        for _ in range(TRIES):  # Retry's care ends with the headers
            with self._answer(url, query) as response, suppress(requests.RequestException):
                return _body(url, response)
        raise InputError(f"{url}: the download stalled or was cut off")

    def _answer(self, url: str, query: str) -> requests.Response:
        failures = self._failures[urlsplit(url).netloc]
        if len(failures) >= _MOST_FAILURES_IN_A_ROW:
            raise InputError(f"{url}: its host was given up ({failures[-1]})")
        try:
            response = self._session.get(url, params=query, stream=True, timeout=(CONNECT_SECONDS, SILENCE_SECONDS))
        except (OSError, ValueError) as error:  # all of requests' errors are OSErrors
            failures.append(self._fault_of_settings(url, error) or _cause(error))
            raise InputError(f"{url}: {failures[-1]}") from None
        if response.status_code in _WORTH_RETRYING and "Retry-After" in response.headers:
            failures.append("it keeps asking us to come back later")
        else:
            failures.clear()
        if response.status_code != 200:
            response.close()
            raise InputError(f"{url}: HTTP {response.status_code}")
        return response

    def _fault_of_settings(self, url: str, error: Exception) -> str | None:
        settings = self._session.merge_environment_settings(url, {}, True, None, None)
        is_socks = (select_proxy(url, settings["proxies"]) or "").lower().startswith("socks")
        if is_socks and isinstance(error, requests.exceptions.InvalidSchema):
            return "the proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY needs SOCKS support. Run `pip install PySocks`"
        is_about_tls = isinstance(error, requests.exceptions.SSLError) or type(error) is OSError
        if is_about_tls and isinstance(bundle := settings["verify"], str) and (fault := _fault_of_bundle(bundle)):
            return f"the CA file {bundle} {fault}. Correct or unset REQUESTS_CA_BUNDLE and CURL_CA_BUNDLE"
        return None


def _fault_of_bundle(path: str) -> str | None:
    try:
        if not Path(path).is_dir():
            ssl.create_default_context(cafile=path)
    except OSError:
        return "holds no readable certificate" if Path(path).exists() else "does not exist"
    return None


def _cause(error: Exception) -> str:
    reason = getattr(error.args[0], "reason", None) if error.args else None  # of the last try
    if isinstance(reason, exceptions.SSLError) and isinstance(reason.args[0], ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({reason.args[0].verify_message})"
    if isinstance(error, requests.exceptions.SSLError):
        return "no secure connection (the handshake failed)"
    if isinstance(error, requests.exceptions.ProxyError):
        return "no connection through the proxy"
    if isinstance(error, requests.Timeout) or isinstance(reason, exceptions.ReadTimeoutError):
        return "no answer in time"
    if isinstance(error, requests.ConnectionError):
        return "no connection"
    return f"cannot be asked for ({type(error).__name__})"


def _body(url: str, response: requests.Response) -> bytes:
    content, deadline = bytearray(), time.monotonic() + _TOTAL_SECONDS
    for chunk in response.iter_content(2**14):
        content += chunk
        if len(content) > MAX_DOWNLOAD_BYTES:
            raise InputError(f"{url}: is larger than the limit of {MAX_DOWNLOAD_BYTES >> 20} MiB")
        if time.monotonic() > deadline:
            raise InputError(f"{url}: takes more than {_TOTAL_SECONDS} s")
    return bytes(content)
