import io
import subprocess

from tests.support.lsp import Refusal, frame, read_frames
from tests.support.scratch import CUDALENS, ENVIRONMENT
from tests.support.session import PROGRAM, SessionTest

INITIALIZE = {"id": 1, "method": "initialize", "params": {"capabilities": {}}}


class Protocol(SessionTest):
    def assert_refused(self, code, editor, method, params):
        with self.assertRaises(Refusal) as caught:
            editor.request(method, params)
        self.assertEqual(caught.exception.code, code, caught.exception)

    def test_requests_out_of_order(self):
        editor = self.launch()
        self.assert_refused(-32002, editor, "textDocument/hover", {})
        editor.start()
        self.assert_refused(-32600, editor, "initialize", {})
        self.assert_refused(-32601, editor, "$/unknown", {})
        self.assertIsNone(editor.request("shutdown", None))
        self.assert_refused(-32600, editor, "workspace/symbol", {"query": ""})
        editor.notify("exit", None)
        self.assertEqual(editor.process.wait(), 0)

    def test_exit_without_shutdown_and_a_closed_pipe_give_status_1(self):
        editor = self.launch().start()
        editor.notify("exit", None)
        self.assertEqual(editor.process.wait(), 1)
        self.assertEqual(self.launch().start().dispose(), 1)

    def test_a_reader_that_goes_away_ends_the_server(self):
        with subprocess.Popen(
            [CUDALENS, "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENVIRONMENT
        ) as server:
            server.stdout.close()
            server.stdin.write(frame(INITIALIZE))
            server.stdin.flush()
            self.assertEqual(server.wait(60), 1)

    def test_broken_messages_cost_only_themselves(self):
        editor = self.serve(PROGRAM)
        for data, code in (
            (frame(b"{nope"), -32700),
            (frame(b"[]"), -32600),
            (frame(b'"\\ud80"'), -32700),
            (b"Content-Length: many\r\n\r\n", -32700),
            (b"Content-Length: 99999999999\r\n\r\n", -32700),
            (frame(b"[" * 5000), -32700),
        ):
            with self.subTest(data=data[:30]):
                editor.send(data)
                self.assertIn("32 bytes", editor.hover("main.cu", "|params.cells"))
                self.assertEqual([reply["error"]["code"] for reply in editor.replies.pop(None)], [code])

    def test_wrong_types_and_places(self):
        editor = self.serve(PROGRAM, "main.cu")
        document = {"textDocument": {"uri": editor.uri("main.cu")}}
        for params in (
            None,
            [],
            {},
            document,
            {**document, "position": {"line": "1", "character": 0}},
            {**document, "position": {"line": -1, "character": 0}},
            {"textDocument": {"uri": 5}},
        ):
            self.assert_refused(-32602, editor, "textDocument/hover", params)
        far = {"position": {"line": 10**6, "character": 10**6}}
        self.assertIsNone(editor.request("textDocument/hover", {**document, **far}))
        for uri in ("untitled:1", editor.uri("absent.cu"), editor.root.as_uri()):
            self.assertIsNone(editor.request("textDocument/hover", {"textDocument": {"uri": uri}, **far}))
        editor.notify("textDocument/didChange", {**document, "contentChanges": [{"text": 5}]})
        self.assertIn("32 bytes", editor.hover("main.cu", "|params.cells"))
        self.assertIn("didChange was ignored", editor.told("window/showMessage")[0]["message"])

    def test_waiting_requests_are_cancelled_or_outdated_with_one_answer(self):
        editor = self.serve(PROGRAM, "main.cu")
        document, place = {"uri": editor.uri("main.cu"), "version": 9}, editor.place("main.cu", "|params.cells")

        def change(text):
            return frame(
                {
                    "method": "textDocument/didChange",
                    "params": {"textDocument": document, "contentChanges": [{"text": text}]},
                }
            )

        editor.send(
            change("int a;")
            + frame({"id": "x", "method": "textDocument/hover", "params": place})
            + frame({"id": 0, "method": "textDocument/hover", "params": place})
            + frame({"method": "$/cancelRequest", "params": {"id": "x"}})
            + change("int b;")
        )
        editor.settle()
        self.assertEqual(
            [[reply["error"]["code"] for reply in editor.replies[n]] for n in ("x", 0)], [[-32800], [-32801]]
        )

    def test_stdin_and_stdout_may_be_files(self):
        self.write({"in": frame(INITIALIZE) + frame({"id": 2, "method": "shutdown"}) + frame({"method": "exit"})})
        with (self.root / "in").open("rb") as source, (self.root / "out").open("wb") as sink:
            status = subprocess.run(
                [CUDALENS, "serve"], stdin=source, stdout=sink, env=ENVIRONMENT, check=False
            ).returncode
        self.assertEqual(status, 0)
        self.assertEqual([m["id"] for m in read_frames(io.BytesIO((self.root / "out").read_bytes()))], [1, 2])
        self.assertEqual(self.cudalens("serve", stdin=subprocess.DEVNULL).returncode, 1)
