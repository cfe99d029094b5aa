"""A small editor: it talks LSP to one server about one document."""
import json
import queue
import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

Message = dict[str, Any]
PATIENCE_S = 120
CAPABILITIES = {
    "textDocument": {"publishDiagnostics": {"versionSupport": True, "relatedInformation": True},
                     "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}},
                                    "isPreferredSupport": True},
                     "hover": {"contentFormat": ["markdown"]}, "inlayHint": {}},
    "workspace": {"applyEdit": True, "inlayHint": {"refreshSupport": True}}}


class Editor:
    def __init__(self, command: Sequence[str | Path], folder: Path, environment: Mapping[str, str],
                 capabilities: Message | None = None) -> None:
        self.server = subprocess.Popen([*command, "--log=error"], cwd=folder, env=environment,
                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.inbox: queue.Queue[Message | None] = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        self.requests = self.version = 0
        self.uri = self.text = ""
        self.diagnostics: list[Message] = []
        self.offers = self.ask("initialize", rootUri=folder.as_uri(),
                               capabilities=CAPABILITIES | (capabilities or {}))["capabilities"]
        self.send(method="initialized", params={})

    def _read(self) -> None:
        assert self.server.stdout
        while header := self.server.stdout.readline():
            self.server.stdout.readline()
            self.inbox.put(json.loads(self.server.stdout.read(int(header.split(b":")[1]))))
        self.inbox.put(None)

    def send(self, **message: Any) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.server.stdin.flush()

    def wait_for(self, wanted: Callable[[Message], bool]) -> Message:
        while True:
            message = self.inbox.get(timeout=PATIENCE_S)
            if message is None:
                raise EOFError(f"the server ended with status {self.server.wait()}")
            if message.get("method") == "textDocument/publishDiagnostics":
                self.diagnostics = message["params"]["diagnostics"]
            elif "method" in message and "id" in message:
                self.send(id=message["id"], result=None)
            if wanted(message):
                return message

    def ask(self, method: str, **params: Any) -> Any:
        self.requests += 1
        self.send(id=self.requests, method=method, params=params)
        return self.wait_for(lambda message: "method" not in message and message["id"] == self.requests)["result"]

    def about(self, feature: str, **params: Any) -> Any:
        return self.ask(f"textDocument/{feature}", textDocument={"uri": self.uri}, **params)

    def open(self, path: Path) -> None:
        self.uri, self.text, self.version = path.as_uri(), path.read_text(), 1
        self.send(method="textDocument/didOpen", params={"textDocument": {
            "uri": self.uri, "languageId": "cpp", "version": 1, "text": self.text}})

    def change(self, *changes: Message) -> None:
        self.version += 1
        self.send(method="textDocument/didChange", params={
            "textDocument": {"uri": self.uri, "version": self.version}, "contentChanges": changes,
            "wantDiagnostics": True})

    def await_clangd(self) -> None:
        self.wait_for(lambda message: message.get("method") == "textDocument/publishDiagnostics"
                      and message["params"].get("version") == self.version)

    def await_analysis(self) -> None:
        self.wait_for(lambda message: message.get("method") == "workspace/inlayHint/refresh")

    def hints(self) -> list[Message]:
        everything = {"start": {"line": 0, "character": 0}, "end": {"line": self.text.count("\n"), "character": 0}}
        return [hint for hint in self.about("inlayHint", range=everything) if " in, " in str(hint["label"])]

    def close(self) -> int:
        self.ask("shutdown")
        self.send(method="exit")
        status = self.server.wait(PATIENCE_S)
        for stream in (self.server.stdin, self.server.stdout):
            assert stream
            stream.close()
        return status
