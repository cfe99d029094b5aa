#!/usr/bin/env python3
"""offload-clangd, with the real clangd behind it; and the plugin in a build."""
import shutil
import unittest
from pathlib import Path

from harness import SANITIZED, SCALE, TOOL, ToolTest, main
from lsp import Editor, Message

LAUNCHER = TOOL.parent / "offload-clangd"
PLUGIN = TOOL.parent / "lib/offload-estimate/offload-plugin.so"
needs_plugin = unittest.skipIf(SANITIZED, "stock Clang cannot load a plugin that was built with a sanitizer")

WASTEFUL = """\
void ramp(float *x) {
  #pragma omp target teams distribute parallel for /* été 🚀 */ map(tofrom: x[0:1000])
  for (int i = 0; i < 1000; ++i)
    x[i] = i;
}
"""
CALLER = "void scale(int n, float *x);\nvoid run(float *x) { scale(1000000, x); }\n"


def at(line: int, character: int) -> Message:
    return {"line": line, "character": character}


class ThroughClangd(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment["TMPDIR"] = str(self.scratch)

    def start(self, file: Path, plugin: bool = not SANITIZED, capabilities: Message | None = None) -> Editor:
        arguments = []
        if not plugin:
            clangd = shutil.which("clangd-22") or shutil.which("clangd")
            wrapper = self.write("other-clangd", f'#!/bin/sh\nexec {clangd} "$@"\n')
            wrapper.chmod(0o755)
            arguments = [f"--clangd={wrapper}"]
        editor = Editor([LAUNCHER, *arguments], self.folder, self.environment, capabilities)
        self.addCleanup(lambda: self.assertEqual(editor.close(), 0))
        editor.open(file)
        editor.await_analysis()
        return editor

    def project(self, **files: str) -> Path:
        paths = [self.write(name.replace("_", "."), text) for name, text in files.items()]
        self.write_database({path.name: f"cc -fopenmp -c {path.name}" for path in paths if path.suffix != ".h"})
        return paths[0]

    def test_clangd_is_given_the_translation_of_another_compilers_flags(self) -> None:
        path = self.write("ramp.c", "#ifndef _OPENMP\n#error\n#endif\n" + WASTEFUL)
        self.write_database({"ramp.c": "nvc -mp=gpu -gpu=cc90 -Minfo=mp -c ramp.c"})
        self.assertEqual([each for each in self.start(path).diagnostics if each.get("source") == "clang"], [])

    def test_a_finding_appears_and_its_quick_fix_removes_it(self) -> None:
        editor = self.start(self.project(ramp_c=WASTEFUL))
        [found] = [each for each in editor.diagnostics if each.get("code") == "unneeded-copy-in"]
        [fix] = [action for action in editor.about("codeAction", range=found["range"], context={"diagnostics": [found]})
                 if action.get("kind") == "quickfix"]
        [edit] = fix["edit"]["changes"][editor.uri]
        line = WASTEFUL.splitlines()[1]
        self.assertEqual(edit["range"]["start"], at(1, line.index("map(") + 1))  # The rocket counts twice.
        editor.change({"range": edit["range"], "text": edit["newText"]})
        editor.await_analysis()
        self.assertNotIn("unneeded-copy-in", [each.get("code") for each in editor.diagnostics])
        self.assertRegex(editor.hints()[0]["label"],
                         r"^[\d.]+ us as written on h100-sxm; needs 0 bytes in, 4000 bytes out")

    def test_a_code_action_offloads_a_loop(self) -> None:
        editor = self.start(self.project(scale_c=SCALE))
        [command] = [action["command"] for action in editor.about(
            "codeAction", range={"start": at(1, 2), "end": at(1, 2)}, context={"diagnostics": []})
            if action["title"].startswith("offload")]
        editor.ask("workspace/executeCommand", **command)
        asked = editor.wait_for(lambda message: message.get("method") == "workspace/applyEdit")
        added = "".join(edit["newText"] for edit in asked["params"]["edit"]["changes"][editor.uri])
        self.assertIn("omp target teams distribute parallel for", added)
        self.assertIn("map(tofrom: x[0:n])", added)

    def actions(self, editor: Editor, line: int, **context: list[str]) -> list[Message]:
        return list(editor.about("codeAction", range={"start": at(line, 0), "end": at(line, 200)},
                                 context={"diagnostics": [], **context}))

    def test_an_editor_gets_only_the_forms_that_it_declares(self) -> None:
        plain = {"textDocument": {}, "workspace": {"inlayHint": {"refreshSupport": True}}}
        editor = self.start(self.project(both_c=WASTEFUL + SCALE), capabilities=plain)
        [found] = [each for each in editor.diagnostics if each.get("code") == "unneeded-copy-in"]
        self.assertNotIn("relatedInformation", found)
        self.assertIn("\nnote: ", found["message"])
        hover = editor.about("hover", position=at(6, 3))["contents"]
        self.assertEqual(hover["kind"], "plaintext")
        self.assertRegex(hover["value"], r"(?m)^\S.*both\.c:7:3: loop")
        # Without applyEdit, no command could change the text.
        self.assertEqual((self.actions(editor, 1), self.actions(editor, 6)), ([], []))
        self.assertNotIn("offload-estimate.offloadLoop", editor.offers["executeCommandProvider"]["commands"])

    def test_an_editor_without_action_literals_gets_commands_that_work(self) -> None:
        editor = self.start(self.project(both_c=WASTEFUL + SCALE), capabilities={"textDocument": {}})
        for line, added in ((1, "from"), (6, "omp target")):
            [command] = self.actions(editor, line)
            self.assertEqual(set(command), {"title", "command", "arguments"})
            editor.send(id=f"run {line}", method="workspace/executeCommand", params=command)
            asked = editor.wait_for(lambda message: message.get("method") == "workspace/applyEdit")
            self.assertIn(added, "".join(edit["newText"] for edit in asked["params"]["edit"]["changes"][editor.uri]))

    def test_only_the_kinds_of_action_that_are_asked_for_are_offered(self) -> None:
        editor = self.start(self.project(both_c=WASTEFUL + SCALE))
        self.assertEqual([action["kind"] for action in self.actions(editor, 1, only=["quickfix"])], ["quickfix"])
        self.assertEqual(self.actions(editor, 6, only=["quickfix"]), [])

    def test_positions_follow_the_agreed_encoding(self) -> None:
        editor = self.start(self.project(ramp_c=WASTEFUL), capabilities={"general": {"positionEncodings": ["utf-8"]}})
        self.assertEqual(editor.hints()[0]["position"], at(1, len(WASTEFUL.splitlines()[1].encode())))

    def test_a_hint_shows_a_size_from_another_file_as_the_command_line_does(self) -> None:
        editor = self.start(self.project(scale_c=SCALE, run_c=CALLER))
        [hint] = editor.hints()
        self.assertRegex(hint["label"], r"^4\.0 MB in, 4\.0 MB out, [0-9.]+x on h100-sxm$")
        self.assertEqual(self.bytes_in("-p", "build"), {"scale": 4000000})
        self.assertIn("run.c:2", editor.about("hover", position=at(1, 3))["contents"]["value"])

    def test_other_files_come_from_the_build_that_the_configuration_names(self) -> None:
        source = self.project(scale_c=SCALE, run_c=CALLER)
        (self.folder / "build").rename(self.folder / "out")
        self.write(".offload-estimate.yaml", "build: out\n")
        self.assertRegex(self.start(source).hints()[0]["label"], r"^4\.0 MB in")

    def test_hints_follow_the_configuration_and_other_files(self) -> None:
        editor = self.start(self.project(scale_c=SCALE, run_c=CALLER))
        self.write("run.c", CALLER.replace("1000000", "2000000"))
        editor.await_analysis()
        self.assertRegex(editor.hints()[0]["label"], "^8.0 MB in")
        self.write(".offload-estimate.yaml", "version: 1\ndevices: [h200]\n")
        editor.await_analysis()
        self.assertRegex(editor.hints()[0]["label"], "on h200$")

    @needs_plugin
    def test_the_unsaved_buffer_is_read_with_the_bodies_in_its_headers(self) -> None:
        source = '#include "at.h"\nvoid f(float *x) {\n  for (int i = 0; i < 10; ++i) *at(x, i) = 0;\n}\n'
        editor = self.start(self.project(f_c=source, at_h="static float *at(float *x, int i) { return x + 2 * i; }\n"))
        editor.change({"text": source.replace("10", "25")})
        editor.await_analysis()
        self.assertRegex(editor.hints()[0]["label"], "^0 bytes in, 100 bytes out")
        self.assertTrue(list(Path(self.environment["TMPDIR"]).glob("offload-clangd*/*.summary")), "from the plugin")

    def test_half_typed_code_costs_only_the_hints_and_completion_works(self) -> None:
        editor = self.start(self.project(scale_c=SCALE))
        editor.change({"text": SCALE.replace("x[i] *= 2;", "x[i] *= sca")})
        editor.await_analysis()
        self.assertEqual(editor.hints(), [])
        self.assertEqual({each["source"] for each in editor.diagnostics}, {"clang"})
        self.assertIn("scale", [item["filterText"] for item in editor.about("completion", position=at(2, 15))["items"]])

    def test_a_clangd_that_cannot_take_the_plugin_gives_the_same_hints(self) -> None:
        editor = self.start(self.project(scale_c=SCALE), plugin=False)
        editor.change({"text": SCALE.replace("< n", "< 50")})
        editor.await_analysis()
        self.assertRegex(editor.hints()[0]["label"], "^200 bytes in")

    def test_a_missing_clangd_is_named(self) -> None:
        self.assertIn("cannot find 'nowhere'", self.execute(LAUNCHER, "--clangd=nowhere", status=2).stderr)


@needs_plugin
class InABuild(ToolTest):
    def test_the_plugin_writes_summaries_that_give_the_same_result(self) -> None:
        for name, text in (("scale.c", SCALE), ("run.c", CALLER)):
            self.write(name, text)
            self.execute("clang-22", f"-fplugin={PLUGIN}", "-c", name)
        self.assertEqual(self.report("scale.o.summary", "run.o.summary")["regions"],
                         self.report("scale.c", "run.c", "--")["regions"])


if __name__ == "__main__":
    main()
