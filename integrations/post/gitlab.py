"""A review on a merge request: one note. Debian has no package of GitLab's client."""
import json
import os
import re
import urllib.error
import urllib.request
from pathlib import Path

from forge import MARKER, TIMEOUT_S, Api, Refused, Response, fitted, setting

MAX_NOTE = 1_000_000
TOKEN = "OFFLOAD_GITLAB_TOKEN"


def send(method: str, path: str, payload: object) -> Response:
    request = urllib.request.Request(setting("CI_API_V4_URL") + path, method=method,
                                     data=None if payload is None else json.dumps(payload).encode(),
                                     headers={"Content-Type": "application/json"})
    request.add_unredirected_header("PRIVATE-TOKEN", setting(TOKEN).strip())
    try:
        answer = urllib.request.urlopen(request, timeout=TIMEOUT_S)
    except urllib.error.HTTPError as refusal:
        answer = refusal
    except OSError as error:
        return Response(0, {}, str(error))
    with answer:
        headers = {name.lower(): value for name, value in answer.headers.items()}
        return Response(answer.status, headers, answer.read().decode(errors="replace"))


def put_note(api: Api, summary: str) -> None:
    project, request = setting("CI_MERGE_REQUEST_PROJECT_ID"), setting("CI_MERGE_REQUEST_IID")
    notes = f"/projects/{project}/merge_requests/{request}/notes"
    # GitLab runs a line such as "/merge" as a command. A space before it prevents that.
    body = fitted(re.sub(r"(?m)^/(?=\w)", " /", summary), MAX_NOTE)
    own_id = api.get("/user")["id"]
    for note in api.pages(notes):
        if note["author"]["id"] == own_id and note["body"].startswith(MARKER):
            if note["body"].strip() != body.strip():
                api.request("PUT", f"{notes}/{note['id']}", {"body": body})
            return
    api.request("POST", notes, {"body": body})


def post(folder: Path) -> None:
    if not os.environ.get(TOKEN):
        print(f"{TOKEN} is not set, as in a fork's pipeline, so the review is in the job's artifacts only.")
        return
    try:
        put_note(Api(send), (folder / "summary.md").read_text(encoding="utf-8", errors="replace"))
    except Refused as refusal:
        if not refusal.lacks_permission:
            raise
        print("The token may not write notes, so the review is in the job's artifacts only.")
