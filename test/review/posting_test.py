#!/usr/bin/env python3
"""integrations/post against a stand-in server on loopback."""
import json
import os
import time
from typing import Any

from harness import ROOT, Run, ToolTest, main
from stand_in import STRANGER, TOKEN, Forge, serve

MARKER = "<!-- offload-estimate review -->"
PATCH = "@@ -1,2 +1,3 @@\n void f() {\n+#pragma omp target map(tofrom: x[0:n])\n   for (;;)"
FIX: dict[str, Any] = {
    "finding": "unneeded-copy-in", "message": "'x' is copied in vain", "path": "src/a.c", "line": 2,
    "old": "#pragma omp target map(tofrom: x[0:n])", "new": "#pragma omp target map(from: x[0:n])"}


class PostingTest(ToolTest):
    platform = ""

    def setUp(self) -> None:
        super().setUp()
        self.forge = Forge(files=[{"filename": "src/a.c", "patch": PATCH}], diff_lines=range(1, 4))
        server = serve(self.forge)
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        address = f"127.0.0.1:{server.server_port}"
        event = self.write("event.json", json.dumps({"pull_request": {"number": 5, "head": {"sha": "abc"}}}))
        # Nothing is inherited, so no real token, server or proxy can come into play.
        self.environment = {
            "PATH": os.environ["PATH"], "HOME": str(self.scratch), "GH_HOST": address,
            "GITHUB_API_URL": f"http://{address}", "GITHUB_REPOSITORY": "team/app", "GITHUB_TOKEN": TOKEN,
            "GITHUB_EVENT_PATH": str(event), "GITHUB_STEP_SUMMARY": str(self.folder / "job.md"),
            "CI_API_V4_URL": f"http://{address}/api/v4", "CI_MERGE_REQUEST_PROJECT_ID": "3",
            "CI_MERGE_REQUEST_IID": "5", "OFFLOAD_GITLAB_TOKEN": TOKEN}

    def post(self, summary: str = "1 regression", *fixes: object, status: int = 0) -> Run:
        self.write("out/summary.md", summary)
        self.write("out/suggestions.json", json.dumps({"version": 1, "suggestions": fixes}))
        run = self.execute(ROOT / "integrations/post/post-review", self.platform, "out", status=status)
        self.assertNotIn(TOKEN, run.stdout + run.stderr)
        return run

    def bodies(self) -> list[str]:
        return [comment["body"] for comment in self.forge.comments]


class GitLab(PostingTest):
    platform = "gitlab"

    def test_a_line_cannot_be_a_quick_action(self) -> None:
        self.post("text\n/merge\n")
        self.assertNotIn("\n/merge", self.bodies()[0])

    def test_without_a_token_nothing_is_sent(self) -> None:
        del self.environment["OFFLOAD_GITLAB_TOKEN"]
        self.assertIn("artifacts", self.post().stdout)
        self.assertEqual(self.forge.requests, [])


class GitHub(PostingTest):
    platform = "github"

    def test_a_read_only_token_leaves_the_job_summary(self) -> None:
        self.forge.read_only = True
        self.assertIn("job summary", self.post("copies grew", FIX).stdout)
        self.assertIn("copies grew", (self.folder / "job.md").read_text())

    def test_a_fix_on_a_changed_line_is_suggested_once(self) -> None:
        self.post("first", FIX)
        self.post("second", FIX)
        [comment] = self.forge.review_comments
        self.assertEqual((comment["path"], comment["line"]), ("src/a.c", 2))
        self.assertIn(f"```suggestion\n{FIX['new']}\n```", comment["body"])

    def test_a_fix_may_span_lines(self) -> None:
        self.post("first", {**FIX, "old": f"{FIX['old']}\n  for (;;)"})
        [comment] = self.forge.review_comments
        self.assertEqual((comment["start_line"], comment["line"]), (2, 3))

    def test_other_lines_get_no_suggestion(self) -> None:
        self.post("first", {**FIX, "line": 1, "old": "void f() {"}, {**FIX, "line": 40},
                  {**FIX, "path": "b.c"}, {**FIX, "old": "the text of a merge"})
        self.assertNotIn("POST /repos/team/app/pulls/5/reviews", self.forge.requests)

    def test_text_from_the_change_stays_in_code(self) -> None:
        self.post("first", {**FIX, "message": "` @team\n# <b>", "new": "/*\n```\n@team */"})
        body = self.forge.review_comments[0]["body"]
        self.assertIn("`` ` @team # <b> [unneeded-copy-in] ``\n", body)
        self.assertIn("````suggestion\n/*\n```\n@team */\n````\n", body)

    def test_declined_suggestions_do_not_fail_the_job(self) -> None:
        self.forge.diff_lines = range(0)
        self.assertIn("declined", self.post("first", FIX).stdout)
        self.assertEqual(len(self.bodies()), 1)


class OnBothPlatforms(PostingTest):
    def test_one_comment_is_updated_in_place_on_any_page(self) -> None:
        for _ in range(230):
            self.forge.add_comment("looks good", STRANGER)
        self.post("first")
        self.post("second")
        self.assertEqual(self.bodies()[230:], [f"{MARKER}\nsecond"])

    def test_a_copy_of_our_marker_is_left_alone(self) -> None:
        self.forge.add_comment(f"{MARKER}\nmine", STRANGER)
        self.post("ours")
        self.assertEqual(self.bodies(), [f"{MARKER}\nmine", f"{MARKER}\nours"])

    def test_a_long_review_is_cut_to_fit(self) -> None:
        self.post("| é | a row |\n" * 100_000)
        self.assertIn("cut short", self.bodies()[0])
        self.assertTrue(self.bodies()[0].endswith("| a row |"))

    def test_rate_limits_and_outages_are_waited_out(self) -> None:
        self.forge.interruptions = [("GET", (502, {}, {})), ("POST", (429, {"Retry-After": "0"}, {})),
                                    ("POST", (403, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1"}, {}))]
        self.post()
        self.assertEqual((len(self.bodies()), self.forge.interruptions), (1, []))

    def test_a_long_wait_is_an_error_and_no_missing_permission(self) -> None:
        limited = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 3600)}
        self.forge.interruptions = [("POST", (403, limited, {"message": "API rate limit exceeded"}))]
        self.assertIn("rate limit", self.post(status=2).stderr)

    def test_a_post_that_may_have_arrived_is_not_repeated(self) -> None:
        self.forge.interruptions = [("POST", (502, {}, {}))]
        self.post(status=2)
        self.assertEqual(sum(request.startswith("POST") for request in self.forge.requests), 1)

    def test_a_read_only_token_is_no_error(self) -> None:
        self.forge.read_only = True
        self.assertIn("may not write", self.post().stdout)

    def test_a_wrong_token_is_reported_but_not_shown(self) -> None:
        self.environment.update(GITHUB_TOKEN=f"{TOKEN}-old", OFFLOAD_GITLAB_TOKEN=f"{TOKEN}-old")
        self.assertIn("401", self.post(status=2).stderr)


class GitHubComment(OnBothPlatforms):
    platform = "github"


class GitLabNote(OnBothPlatforms):
    platform = "gitlab"


del OnBothPlatforms  # It runs only as its two subclasses.

if __name__ == "__main__":
    main()
