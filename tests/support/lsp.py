"""An editor, as far as the server can tell."""

import contextlib
import json
import os
import queue
import subprocess
import threading
import time
from pathlib import Path
from urllib.parse import unquote

FULL = {
    "window": {"workDoneProgress": True},
    "experimental": {"commands": {"commands": ["cudalens.showLayout", "cudalens.showPlaces"]}},
    "workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True, "resourceOperations": ["create"]}},
    "textDocument": {
        "publishDiagnostics": {"versionSupport": True, "relatedInformation": True},
        "hover": {"contentFormat": ["markdown"]},
        "completion": {"completionItem": {"snippetSupport": True}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "rename": {"prepareSupport": True},
        "codeAction": {"isPreferredSupport": True, "codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
    },
}
PATIENCE = int(os.environ.get("CUDALENS_TEST_PATIENCE", "300"))  # seconds


class Refusal(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def read_frames(stream):
    length = 0
    while line := stream.readline():
        if line.lower().startswith(b"content-length:"):
            length = int(line.split(b":")[1])
        elif line == b"\r\n":
            yield json.loads(stream.read(length))


class Editor:
    def __init__(self, command, root, env=None, **options):
        self.root = root
        self.process = subprocess.Popen(
            command, cwd=root, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options
        )
        self.inbox = queue.Queue()
        self.log, self.replies, self.published, self.texts, self.versions = [], {}, {}, {}, {}
        self.last_id = self.bars_ended = 0
        self.encoding = "utf-16"
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self):
        for message in read_frames(self.process.stdout):
            self.inbox.put(message)
        self.inbox.put(None)

    def start(self, capabilities=FULL, folders=None, **more):
        listed = [{"uri": f.as_uri(), "name": f.name} for f in ([self.root] if folders is None else folders)]
        self.capabilities = self.request(
            "initialize", {"processId": None, "capabilities": capabilities, "workspaceFolders": listed, **more}
        )["capabilities"]
        self.encoding = self.capabilities.get("positionEncoding", "utf-16")
        self.notify("initialized", {})
        return self

    def send(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def notify(self, method, params):
        self.send(frame({"method": method, "params": params}))

    def until(self, done):
        """Handle the server's messages until `done()` holds."""
        deadline = time.monotonic() + PATIENCE
        while not done():
            message = self.inbox.get(timeout=max(0.001, deadline - time.monotonic()))
            if message is None:
                raise EOFError("the server closed its output")
            self.log.append(message)
            method, params = message.get("method"), message.get("params")
            if not method:
                self.replies.setdefault(message["id"], []).append(message)
            elif "id" in message:
                self.send(frame({"id": message["id"], "result": None}))
            elif method == "textDocument/publishDiagnostics":
                self.published[self.name_of(params["uri"])] = params
            elif method == "$/progress" and params["value"]["kind"] == "end":
                self.bars_ended += 1

    def post(self, method, params):
        self.last_id += 1
        self.send(frame({"id": self.last_id, "method": method, "params": params}))
        return self.last_id

    def reply_to(self, number):
        self.until(lambda: number in self.replies)
        reply = self.replies[number][0]
        if "error" in reply:
            raise Refusal(reply["error"])
        return reply["result"]

    def request(self, method, params):
        return self.reply_to(self.post(method, params))

    def indexed(self):
        self.until(lambda: self.bars_ended)
        return self

    def settle(self):
        """References wait for every unit, and diagnostics go out before their answer."""
        anywhere = {"textDocument": {"uri": self.uri("none.cu")}, "position": {"line": 0, "character": 0}}
        self.request("textDocument/references", anywhere)
        self.request("textDocument/references", anywhere)

    def told(self, method):
        return [message["params"] for message in self.log if message.get("method") == method]

    def uri(self, name):
        return (self.root / name).as_uri()

    def name_of(self, uri):
        path = Path(unquote(uri.removeprefix("file://")))
        return str(path.relative_to(self.root) if path.is_relative_to(self.root) else path)

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.root / name).read_bytes().decode()

    def open(self, name, text=None):
        self.texts[name], self.versions[name] = self.text(name) if text is None else text, 1
        self.notify(
            "textDocument/didOpen",
            {"textDocument": {"uri": self.uri(name), "languageId": "cuda-cpp", "version": 1, "text": self.texts[name]}},
        )
        return self

    def splice(self, name, begin, end, new):
        if name not in self.texts:
            self.open(name)
        change = {"range": {"start": self.position(name, begin), "end": self.position(name, end)}, "text": new}
        self.texts[name] = self.texts[name][:begin] + new + self.texts[name][end:]
        self.versions[name] += 1
        self.notify(
            "textDocument/didChange",
            {"textDocument": {"uri": self.uri(name), "version": self.versions[name]}, "contentChanges": [change]},
        )

    def replace(self, name, old, new):
        begin = self.text(name).index(old)
        self.splice(name, begin, begin + len(old), new)

    def close(self, name):
        del self.texts[name]
        self.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(name)}})

    def width(self, text):
        return len(text.encode()) if self.encoding == "utf-8" else len(text.encode("utf-16-le")) // 2

    def position(self, name, offset):
        before = self.text(name)[:offset]
        return {"line": before.count("\n"), "character": self.width(before[before.rfind("\n") + 1 :])}

    def offset(self, name, position):
        lines = self.text(name).split("\n")
        line = lines[position["line"]]
        column = next(n for n in range(len(line) + 1) if self.width(line[:n]) >= position["character"])
        return sum(len(earlier) + 1 for earlier in lines[: position["line"]]) + column

    def place(self, name, marked):
        """The params for the place of the | in `marked`, which is a piece of the file."""
        offset = self.text(name).index(marked.replace("|", "")) + max(marked.find("|"), 0)
        return {"textDocument": {"uri": self.uri(name)}, "position": self.position(name, offset)}

    def ask(self, method, name, marked=None, **more):
        about = self.place(name, marked) if marked else {"textDocument": {"uri": self.uri(name)}}
        return self.request(f"textDocument/{method}", {**about, **more})

    def hover(self, name, marked):
        result = self.ask("hover", name, marked)
        return result and result["contents"]["value"]

    def actions(self, name, marked, **context):
        at = self.place(name, marked)["position"]
        found = self.ask("codeAction", name, range={"start": at, "end": at}, context={"diagnostics": [], **context})
        return {action["title"]: action for action in found}

    def covered(self, name, span):
        return self.text(name)[self.offset(name, span["start"]) : self.offset(name, span["end"])]

    def lines(self, locations):
        return [(self.name_of(place["uri"]), place["range"]["start"]["line"] + 1) for place in locations]

    def apply(self, edit):
        changes = edit.get("changes") or {
            change["textDocument"]["uri"]: change["edits"] for change in edit["documentChanges"] if "edits" in change
        }
        for uri, edits in changes.items():
            name = self.name_of(uri)
            (self.root / name).touch()
            spans = [
                (self.offset(name, e["range"]["start"]), n, self.offset(name, e["range"]["end"]), e["newText"])
                for n, e in enumerate(edits)
            ]
            for begin, _, end, new in sorted(spans, reverse=True):
                self.splice(name, begin, end, new)

    def save(self):
        for name, text in self.texts.items():
            (self.root / name).write_bytes(text.encode())

    def findings(self):
        """(rule, path, line) of all that is shown now, hints aside."""
        return sorted(
            (d["code"], name, d["range"]["start"]["line"] + 1)
            for name, params in self.published.items()
            for d in params["diagnostics"]
            if d["severity"] < 3
        )

    def settled_findings(self):
        self.settle()
        return self.findings()

    def quit(self):
        self.request("shutdown", None)
        self.notify("exit", None)
        return self.process.wait(PATIENCE)

    def dispose(self):
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self.reader.join()
        self.process.stdout.close()
        return status
