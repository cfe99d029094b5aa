"""What posting to GitHub and to GitLab have in common: retries, paging, limits and our comment."""
import json
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

MARKER = "<!-- offload-estimate review -->"
ATTEMPTS = 4
MAX_WAIT_S = 300  # A longer wait would only hold a runner.
MAX_PAGES = 100
TIMEOUT_S = 60


class Failure(Exception):
    """Posting cannot go on. The text is for the job's log."""


@dataclass
class Response:
    status: int  # 0 if there was no answer.
    headers: dict[str, str]  # By names in lower case.
    body: str

    def is_rate_limited(self) -> bool:
        return self.status == 429 or (self.status == 403 and (
            "retry-after" in self.headers or self.headers.get("x-ratelimit-remaining") == "0"
            or "rate limit" in self.body.lower()))

    def rate_limit_wait(self, attempt: int) -> float:
        if self.headers.get("retry-after", "").isdigit():
            return float(self.headers["retry-after"])
        for prefix in ("x-ratelimit-", "ratelimit-"):
            reset = self.headers.get(prefix + "reset", "")
            if self.headers.get(prefix + "remaining") == "0" and reset.isdigit():
                return max(0.0, int(reset) - time.time()) + 1
        return 60.0 * (attempt + 1)  # With no hint, GitHub asks for a minute or more.


class Refused(Failure):
    def __init__(self, method: str, path: str, response: Response) -> None:
        answer = f"status {response.status}" if response.status else "no answer"
        super().__init__(f"{method} {path}: {answer}: {response.body}")
        self.status = response.status
        self.lacks_permission = response.status == 403 and not response.is_rate_limited()


Transport = Callable[[str, str, object], Response]


@dataclass
class Api:
    send: Transport

    def request(self, method: str, path: str, payload: object = None) -> Response:
        for attempt in range(ATTEMPTS):
            response = self.send(method, path, payload)
            if 200 <= response.status < 300:
                return response
            if response.is_rate_limited():
                wait = response.rate_limit_wait(attempt)
            elif (response.status == 0 or response.status >= 500) and method != "POST":
                wait = 2.0 ** attempt  # A POST may have taken effect, and would then stand twice.
            else:
                break
            if wait > MAX_WAIT_S or attempt == ATTEMPTS - 1:
                break
            time.sleep(wait)
        raise Refused(method, path, response)

    def get(self, path: str) -> Any:
        return decode(self.request("GET", path))

    def pages(self, path: str) -> Iterator[Any]:
        """Counts pages itself, so that the token goes to no address that an answer names."""
        for page in range(1, MAX_PAGES + 1):
            response = self.request("GET", f"{path}?per_page=100&page={page}")
            yield from decode(response)
            if 'rel="next"' not in response.headers.get("link", "") and not response.headers.get("x-next-page"):
                return


def decode(response: Response) -> Any:
    try:
        return json.loads(response.body)
    except json.JSONDecodeError:
        raise Failure(f"the server's answer is not JSON: {response.body}") from None


def setting(name: str) -> str:
    if not (value := os.environ.get(name)):
        raise Failure(f"the variable {name} is not set")
    return value


def fitted(summary: str, max_bytes: int) -> str:
    """The summary as our comment. The notice comes first, as the cut may leave a block open."""
    whole = f"{MARKER}\n{summary}"
    if len(whole.encode()) <= max_bytes:
        return whole
    notice = "*This review is cut short; the job's artifacts hold all of it.*"
    kept = f"{MARKER}\n{notice}\n\n{summary}".encode()[:max_bytes]
    return kept[:kept.rindex(b"\n")].decode()
