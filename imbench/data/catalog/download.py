"""Bring a file over HTTP, with time-outs, retries and a limit on its size."""

import time
from collections import Counter
from urllib.parse import urlsplit

import requests

from imbench.data.limits import MAX_DOWNLOAD_BYTES
from imbench.errors import InputError

TRIES = 3
CONNECT_SECONDS = 10.0
SILENCE_SECONDS = 15.0
PAUSE_SECONDS = 0.5
_TOTAL_SECONDS = 600
_WORTH_RETRYING = (408, 429, 500, 502, 503, 504)
# A host that is down must not cost its time-outs once for each of 100 sets.
_MOST_SILENT_TRIES = 4 * TRIES


class _Passing(Exception):
    """A failure that another try may cure."""


class Downloader:
    def __init__(self) -> None:
        self._session = requests.Session()
        self._silent_tries: Counter[str] = Counter()

    def get(self, url: str) -> bytes:
        """Raise InputError, which says why, if the file cannot be had."""
        host = urlsplit(url).netloc
        problem = "its host has stopped answering"
        for attempt in range(TRIES):
            if self._silent_tries[host] >= _MOST_SILENT_TRIES:
                break
            time.sleep(PAUSE_SECONDS * attempt)
            try:
                return self._try(url, host)
            except _Passing as failure:
                problem = str(failure)
        raise InputError(f"{url}: {problem}")

    def _try(self, url: str, host: str) -> bytes:
        self._silent_tries[host] += 1
        try:
            response = self._session.get(url, stream=True, timeout=(CONNECT_SECONDS, SILENCE_SECONDS))
        except requests.exceptions.SSLError:
            raise InputError(f"{url}: no secure connection, perhaps for an expired certificate") from None
        except requests.Timeout:
            raise _Passing("no answer in time") from None
        except requests.ConnectionError:
            raise _Passing("no connection") from None
        except (requests.RequestException, ValueError) as error:
            raise InputError(f"{url}: cannot be asked for ({type(error).__name__})") from None
        self._silent_tries[host] = 0
        with response:
            if response.status_code in _WORTH_RETRYING:
                raise _Passing(f"HTTP {response.status_code}")
            if response.status_code != 200:
                raise InputError(f"{url}: HTTP {response.status_code}")
            return _body(url, response)


def _body(url: str, response: requests.Response) -> bytes:
    content, deadline = bytearray(), time.monotonic() + _TOTAL_SECONDS
    try:
        for chunk in response.iter_content(2**14):
            content += chunk
            if len(content) > MAX_DOWNLOAD_BYTES:
                raise InputError(f"{url}: is larger than the limit of {MAX_DOWNLOAD_BYTES >> 20} MiB")
            if time.monotonic() > deadline:
                raise InputError(f"{url}: takes more than {_TOTAL_SECONDS} s")
    except requests.RequestException:
        raise _Passing("the download stalled or was cut off") from None
    return bytes(content)
