#!/usr/bin/env python3
"""The example workflow passes actionlint, with its inputs checked against the Action's."""
import shutil

from harness import ROOT, TOOL, ToolTest, main, skip


class Workflow(ToolTest):
    def actionlint(self) -> str:
        prefix = TOOL.parent / "test" / "actionlint"
        if found := shutil.which("actionlint") or shutil.which("actionlint", path=prefix / "bin"):
            return found
        self.execute("micromamba", "create", "--yes", "--prefix", prefix, "--channel", "conda-forge", "actionlint")
        return str(prefix / "bin" / "actionlint")

    def test_actionlint_has_no_complaint(self) -> None:
        self.execute("git", "init", "--quiet")
        shutil.copytree(ROOT / "integrations/github", self.folder / "action")
        workflow = (self.folder / "action/workflow.yml").read_text()
        self.write(".github/workflows/published.yml", workflow)
        self.write(".github/workflows/local.yml",
                   workflow.replace("OWNER/offload-estimate/integrations/github@REF", "./action"))
        self.assertEqual(self.execute(self.actionlint()).stdout, "")


if __name__ == "__main__":
    if not shutil.which("actionlint") and not shutil.which("micromamba"):
        skip("neither actionlint nor micromamba is installed")
    main()
