"""Requests to a server, which are sent again until it answers."""

import json
import math
import re
import sys
import time
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlencode, urlsplit

LARGEST_PAGE = 1000

_PREFIX = "/api/Hnefatafl/"
_LARGEST_REPLY = 16 << 20

# Long enough for a server that was started at the same moment, and short enough for a
# mistyped address.
_WAIT_FOR_FIRST_ANSWER = 5.0

# No request waits as much as a second, so one that takes this long is likely on a dead
# connection. In case it is only slow, the limit doubles each time that it is reached.
_FIRST_TIMEOUT, _LONGEST_TIMEOUT = 4.0, 60.0

# Exponential backoff, with a low cap: clocks may run as soon as the server is back.
_FIRST_BACKOFF, _LONGEST_BACKOFF = 0.02, 0.25


class Refused(Exception):
    """The server has refused a request. `code` is its error's, such as "not_found"."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(printable(message))
        self.code = code


def printable(text: str) -> str:
    """Escapes what could move a terminal's cursor."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def tell(news: str) -> None:
    print(printable(news), file=sys.stderr, flush=True)


class Client:
    """One connection. It follows no redirect, which would hand the key to others."""

    def __init__(self, server: str) -> None:
        root = re.sub(f"(?i){_PREFIX}.*", "", server.strip() + "/").rstrip("/")
        self.base = root + _PREFIX
        url = urlsplit(self.base)
        if url.scheme not in ("http", "https") or not url.hostname:
            raise ValueError(
                f"server must begin with http:// or https:// and a host: {server!r:.80}"
            )
        if url.username is not None or url.port == 0:
            raise ValueError("server can have neither a user's name nor the port 0.")
        connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
        self._connection = connect(url.netloc)
        self._path = url.path
        self._give_up_at = time.monotonic() + _WAIT_FOR_FIRST_ANSWER
        self.key = ""
        self.is_down = False
        self.retries = 0

    def get(self, route: str, **query: object) -> Any:
        given = {name: value for name, value in query.items() if value is not None}
        return self._send_with_retry("GET", f"{route}?{urlencode(given)}", None)

    def post(self, route: str, **body: object) -> Any:
        return self._send_with_retry("POST", route, json.dumps(body).encode())

    def reach(self) -> None:
        """Raises `ConnectionError` unless it answers soon. Later outages may last."""
        if "logId" not in self.get("Events", limit=1):
            raise Refused(f"{self.base} is not the API.")
        self._give_up_at = math.inf

    def stop_retrying(self) -> None:
        """From now on, a request may fail with `ConnectionError`."""
        self.close()  # An exception may have cut a request short.
        self._give_up_at = 0

    def close(self) -> None:
        self._connection.close()

    def _send_with_retry(self, method: str, route: str, body: bytes | None) -> Any:
        timeout, backoff = _FIRST_TIMEOUT, _FIRST_BACKOFF
        while True:
            try:
                status, reply = self._send(method, route, body, timeout)
                break
            except (OSError, HTTPException) as fault:
                if isinstance(fault, TimeoutError):
                    timeout = min(2 * timeout, _LONGEST_TIMEOUT)
                # The first failure may only be of a connection that was idle too long.
                self._note_failure(fault, is_news=backoff > _FIRST_BACKOFF)
            time.sleep(backoff)
            backoff = min(2 * backoff, _LONGEST_BACKOFF)
        if self.is_down:
            tell("The server is back.")
        self.is_down = False
        if status != 200:
            raise Refused(reply["error"], reply["code"])
        return reply

    def _note_failure(self, fault: Exception, is_news: bool) -> None:
        self.close()
        self.retries += 1
        if time.monotonic() >= self._give_up_at:
            cause = printable(str(fault))
            raise ConnectionError(f"{self.base} does not answer: {cause}") from None
        if is_news and not self.is_down and self._give_up_at == math.inf:
            self.is_down = True
            tell(f"Waiting for the server: {fault}")

    def _send(
        self, method: str, route: str, body: bytes | None, timeout: float
    ) -> tuple[int, Any]:
        self._connection.timeout = timeout
        if self._connection.sock:
            self._connection.sock.settimeout(timeout)
        headers = {"X-Api-Key": self.key} if self.key else {}
        self._connection.request(method, self._path + route, body, headers)
        response = self._connection.getresponse()
        text = response.read(_LARGEST_REPLY)
        status = response.status
        if status in (408, 429) or status >= 500:
            raise HTTPException(
                f"status {status}, {text[:200].decode(errors='replace')}"
            )
        if response.length:
            raise HTTPException("the reply is cut short")
        if location := response.getheader("Location"):
            raise Refused(f"{self.base} redirects to {location}; give that address.")
        try:
            reply = json.loads(text)
            if status == 200 or (reply["error"] and reply["code"]):
                return status, reply
        except (ValueError, LookupError, TypeError):
            pass
        raise Refused(f"{self.base} is not the API: it answers with status {status}.")
