"""A loopback server with the parts of GitHub's and GitLab's REST interfaces that posting uses.

It follows their documents: paging, the limits on a comment's size, who may edit what, and the
check that a review comment lies on the diff.
"""
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

TOKEN = "stand-in-secret-0123456789"
BOT = {"id": 7, "login": "github-actions[bot]"}
STRANGER = {"id": 8, "login": "stranger"}

Answer = tuple[int, dict[str, str], object]


@dataclass
class Forge:
    comments: list[dict[str, Any]] = field(default_factory=list)  # GitLab's notes too.
    review_comments: list[dict[str, Any]] = field(default_factory=list)
    files: list[dict[str, Any]] = field(default_factory=list)
    diff_lines: range = range(0)
    read_only: bool = False
    interruptions: list[tuple[str, Answer]] = field(default_factory=list)  # By method, once each.
    requests: list[str] = field(default_factory=list)

    def add_comment(self, body: str, author: dict[str, Any]) -> dict[str, Any]:
        self.comments.append({"id": len(self.comments), "body": body, "user": author, "author": author})
        return self.comments[-1]

    def answer(self, method: str, url: str, credential: str, payload: Any) -> Answer:
        path, query = urlsplit(url).path, parse_qs(urlsplit(url).query)
        self.requests.append(f"{method} {path}")
        if self.interruptions and self.interruptions[0][0] == method:
            return self.interruptions.pop(0)[1]
        if credential not in (TOKEN, f"token {TOKEN}", f"Bearer {TOKEN}"):
            return 401, {}, {"message": f"Bad credentials: {credential}"}
        gitlab = path.startswith("/api/v4/")
        if path == "/user" or (self.read_only and method != "GET"):
            return 403, {}, {"message": "Resource not accessible by integration"}
        if len((payload or {}).get("body", "")) > (1_000_000 if gitlab else 65_536):
            return (400 if gitlab else 422), {}, {"message": "Body is too long"}

        thread = "/api/v4/projects/3/merge_requests/5/notes" if gitlab else "/repos/team/app/issues/5/comments"
        lists = {thread: self.comments, "/repos/team/app/pulls/5/files": self.files,
                 "/repos/team/app/pulls/5/comments": self.review_comments}
        edited = re.fullmatch(f"{thread if gitlab else '/repos/team/app/issues/comments'}/(\\d+)", path)
        if (method, path) == ("GET", "/api/v4/user"):
            return 200, {}, BOT
        if method == "GET" and path in lists:
            return page_of(lists[path], query, gitlab)
        if (method, path) == ("POST", thread):
            return 201, {}, self.add_comment(payload["body"], BOT)
        if method == ("PUT" if gitlab else "PATCH") and edited:
            self.comments[int(edited[1])]["body"] = payload["body"]
            return 200, {}, self.comments[int(edited[1])]
        if (method, path) == ("POST", "/repos/team/app/pulls/5/reviews"):
            return self.add_review(payload)
        return 404, {}, {"message": "Not Found"}

    def add_review(self, review: Any) -> Answer:
        lines = [comment.get(key, comment["line"])
                 for comment in review["comments"] for key in ("start_line", "line")]
        if not review.get("body") or any(line not in self.diff_lines for line in lines):
            return 422, {}, {"message": "Unprocessable Entity"}
        self.review_comments += review["comments"]
        return 200, {}, {"id": 1}


def page_of(items: list[dict[str, Any]], query: dict[str, list[str]], gitlab: bool) -> Answer:
    size = min(int(query.get("per_page", ["20" if gitlab else "30"])[0]), 100)
    page = int(query.get("page", ["1"])[0])
    following = {"X-Next-Page": str(page + 1)} if gitlab else {"Link": f'<?page={page + 1}>; rel="next"'}
    return 200, following if page * size < len(items) else {}, items[(page - 1) * size:page * size]


def serve(forge: Forge) -> HTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def respond(self) -> None:
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            credential = self.headers.get("Authorization") or self.headers.get("PRIVATE-TOKEN") or ""
            status, headers, content = forge.answer(self.command, self.path, credential,
                                                    json.loads(sent) if sent else None)
            body = json.dumps(content).encode()
            self.send_response(status)
            for name, value in {**headers, "Content-Type": "application/json",
                                "Content-Length": str(len(body))}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = do_PUT = do_PATCH = respond

        def log_message(self, format: str, *args: object) -> None:
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    return server
