"""A review on a pull request: one summary comment, and fixes as suggestions."""
import hashlib
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from forge import MARKER, TIMEOUT_S, Api, Failure, Refused, Response, fitted, setting

MAX_COMMENT = 65_536
MAX_JOB_SUMMARY = 1024 * 1024
MAX_SUGGESTIONS = 25  # More would bury the change, and meet the limit on new content.


def run_gh(method: str, path: str, payload: object) -> subprocess.CompletedProcess[str]:
    token = setting("GITHUB_TOKEN").strip()
    environment = {**os.environ, "GH_TOKEN": token, "GH_ENTERPRISE_TOKEN": token,
                   "GH_NO_UPDATE_NOTIFIER": "1", "NO_COLOR": "1"}
    with tempfile.NamedTemporaryFile("w") as body:  # From a file, gh sends the length.
        print(json.dumps(payload), file=body, flush=True)
        command = ["gh", "api", "--include", "--method", method, setting("GITHUB_API_URL") + path,
                   *([] if payload is None else ["--input", body.name])]
        return subprocess.run(command, env=environment, encoding="utf-8", capture_output=True, timeout=TIMEOUT_S)


def send_with_gh(method: str, path: str, payload: object) -> Response:
    try:
        run = run_gh(method, path, payload)
    except FileNotFoundError:
        raise Failure("GitHub's client 'gh' is not installed") from None
    except subprocess.TimeoutExpired:
        return Response(0, {}, "timed out")
    head, _, body = run.stdout.partition("\n\n")
    if not head.startswith("HTTP/"):
        return Response(0, {}, run.stderr)
    status, *lines = head.splitlines()
    headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    return Response(int(status.split()[1]), headers, body)


def hunks(patch: str) -> list[dict[int, str]]:
    """For each hunk, the lines of the new file by number, each with its leading '+' or ' '."""
    found: list[dict[int, str]] = []
    number = 0
    for line in patch.split("\n"):
        if start := re.match(r"@@ -\S+ \+(\d+)", line):
            found.append({})
            number = int(start[1])
        elif found and line[:1] in ("+", " "):
            found[-1][number] = line.rstrip("\r")
            number += 1
    return found


def old_lines(suggestion: Any) -> dict[int, str]:
    return dict(enumerate(re.split(r"\r?\n", suggestion["old"]), suggestion["line"]))


def is_on_changed_lines(suggestion: Any, patch: str) -> bool:
    """GitHub takes a range within one hunk. Its text must be ours: we may have read a merge."""
    old = old_lines(suggestion)
    return any(all(number in hunk and hunk[number][1:] == text for number, text in old.items())
               and any(hunk[number][0] == "+" for number in old) for hunk in hunks(patch))


def fence_for(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def mark_of(suggestion: Any) -> str:
    identity = json.dumps([suggestion[key] for key in ("finding", "path", "old", "new")])
    return f"<!-- offload-estimate fix {hashlib.sha256(identity.encode()).hexdigest()[:16]} -->"


def review_comment(suggestion: Any) -> dict[str, object]:
    """Text from the change stands only in code spans and blocks, where it cannot act."""
    message = " ".join(f"{suggestion['message']} [{suggestion['finding']}]".split())
    ticks, fence = fence_for(message, 1), fence_for(suggestion["new"], 3)
    body = (f"{mark_of(suggestion)}\n\nSuggested fix: {ticks} {message} {ticks}\n\n"
            f"{fence}suggestion\n{suggestion['new']}\n{fence}\n")
    first, last = min(old_lines(suggestion)), max(old_lines(suggestion))
    span = {"start_line": first, "start_side": "RIGHT"} if first < last else {}
    return {"path": suggestion["path"], "line": last, "side": "RIGHT", "body": body, **span}


class PullRequest:
    def __init__(self, number: int, head: str) -> None:
        self.api = Api(send_with_gh)
        self.repository = f"/repos/{setting('GITHUB_REPOSITORY')}"
        self.number, self.head = number, head

    def own_login(self) -> str:
        try:
            return str(self.api.get("/user")["login"])
        except Refused as refusal:
            if not refusal.lacks_permission:
                raise
            return "github-actions[bot]"  # A workflow's own token may not ask who it is.

    def put_summary(self, summary: str) -> None:
        comments = f"{self.repository}/issues/{self.number}/comments"
        login, body = self.own_login(), fitted(summary, MAX_COMMENT)
        for comment in self.api.pages(comments):
            if (comment["user"] or {}).get("login") == login and comment["body"].startswith(MARKER):
                if comment["body"] != body:
                    self.api.request("PATCH", f"{self.repository}/issues/comments/{comment['id']}", {"body": body})
                return
        self.api.request("POST", comments, {"body": body})

    def suggest(self, suggestions: list[Any]) -> None:
        if not suggestions:
            return
        pull = f"{self.repository}/pulls/{self.number}"
        patches = {file["filename"]: file.get("patch", "") for file in self.api.pages(f"{pull}/files")}
        posted = {comment["body"].partition("\n")[0] for comment in self.api.pages(f"{pull}/comments")}
        comments = [review_comment(suggestion) for suggestion in suggestions
                    if mark_of(suggestion) not in posted
                    and is_on_changed_lines(suggestion, patches.get(suggestion["path"], ""))]
        comments = [comment for comment in comments if len(str(comment["body"])) <= MAX_COMMENT]
        if not comments:
            return
        try:
            self.api.request("POST", f"{pull}/reviews", {
                "commit_id": self.head, "event": "COMMENT", "comments": comments[:MAX_SUGGESTIONS],
                "body": "offload-estimate suggests these fixes."})
        except Refused as refusal:
            if refusal.status != 422:
                raise
            print("GitHub declined the suggestions; the pull request may have changed since.")


def post(folder: Path) -> None:
    summary = (folder / "summary.md").read_text(encoding="utf-8", errors="replace")
    with open(setting("GITHUB_STEP_SUMMARY"), "a", encoding="utf-8") as job_summary:
        job_summary.write(fitted(summary, MAX_JOB_SUMMARY))
    event = json.loads(Path(setting("GITHUB_EVENT_PATH")).read_bytes())
    if "pull_request" not in event:
        print("This is no pull request, so the review is in the job summary only.")
        return
    pull = PullRequest(event["pull_request"]["number"], event["pull_request"]["head"]["sha"])
    try:
        pull.put_summary(summary)
        pull.suggest(json.loads((folder / "suggestions.json").read_bytes())["suggestions"])
    except Refused as refusal:
        if not refusal.lacks_permission:
            raise
        print("The token may not write, as on a fork's pull request, so the review is in the job summary.")
