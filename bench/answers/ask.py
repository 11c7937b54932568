"""Puts one question to a language server, and writes its answer as plain text that is the same for any server."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bench.answers.questions import Question
from tests.support.lsp import Editor, Refusal

FIRST_SCREEN = 100  # completions


def text_of(content: Any) -> str:
    return str(content["value"] if isinstance(content, dict) else content or "")


def hover(editor: Editor, question: Question) -> str:
    result = editor.ask("hover", question.file, question.place)
    return re.sub(r"\\([^\w\s])", r"\1", text_of(result and result["contents"]).replace("\\_", "_"))


def lines_at(editor: Editor, locations: Any) -> str:
    """As `grid.cu: the line's text`."""
    return "\n".join(
        f"{Path(name).name}: {editor.text(name).splitlines()[line - 1].strip()}"
        for name, line in editor.lines(locations or [])
    )


def definition(editor: Editor, question: Question) -> str:
    return lines_at(editor, editor.ask("definition", question.file, question.place))


def type_or_implementation(editor: Editor, question: Question) -> str:
    return "\n".join(
        lines_at(editor, editor.ask(method, question.file, question.place))
        for method in ("typeDefinition", "implementation")
    )


def references(editor: Editor, question: Question) -> str:
    found = editor.ask("references", question.file, question.place, context={"includeDeclaration": True})
    return f"{len(found or [])} places"


def rename(editor: Editor, question: Question) -> str:
    edit = editor.ask("rename", question.file, question.place, newName="renamed")
    return f"{len(edits_in(edit))} places"


def edits_in(edit: Any) -> list[Any]:
    lists = [*(edit or {}).get("changes", {}).values(), *(c["edits"] for c in (edit or {}).get("documentChanges", []))]
    return [each for edits in lists for each in edits]


def completion(editor: Editor, question: Question) -> str:
    """What each item inserts, best first, each with its documentation."""
    result = editor.ask("completion", question.file, question.place) or {"items": []}
    items = sorted(result["items"], key=lambda item: item.get("sortText", item["label"]))[:FIRST_SCREEN]
    return "\n".join(f"{item['textEdit']['newText']} // {text_of(item.get('documentation'))[:80]!r}" for item in items)


def signature(editor: Editor, question: Question) -> str:
    """The active signature with its active parameter in «», then its documentation."""
    result = editor.ask("signatureHelp", question.file, question.place)
    if not result or not result["signatures"]:
        return ""
    active = result["signatures"][result["activeSignature"]]
    parameters = active["parameters"][result["activeParameter"] :][:1]
    marked = "".join(f"«{each['label']}» {text_of(each.get('documentation'))}" for each in parameters)
    return f"{active['label']}\n{marked}\n{text_of(active.get('documentation'))}"


def mistake(editor: Editor, question: Question) -> str:
    """The diagnostics of that line and the next, then the texts that their quick-fixes put in."""
    file = question.file
    editor.until(lambda: editor.published.get(file, {}).get("version") == editor.versions[file])
    line = editor.place(file, question.place)["position"]["line"]
    here = [d for d in editor.published[file]["diagnostics"] if d["range"]["start"]["line"] - line in (0, 1)]
    said = [
        f"{'error' if d['severity'] == 1 else 'warning'}: {d['message'][:1].lower()}{d['message'][1:]}" for d in here
    ]
    for each in here:
        actions = editor.ask("codeAction", file, range=each["range"], context={"diagnostics": [each]})
        said += [f"fix: {edit['newText']}" for action in actions for edit in edits_in(action.get("edit"))]
    return "\n".join(said)


ASKERS: dict[str, Callable[[Editor, Question], str]] = {
    "hover": hover,
    "definition": definition,
    "type or implementation": type_or_implementation,
    "references": references,
    "rename": rename,
    "completion": completion,
    "signature": signature,
    "mistake": mistake,
}


def answer(editor: Editor, question: Question) -> str:
    file, written = question.file, question.place.replace("|", "")
    if question.typed_at:
        start = editor.text(file).index(question.typed_at)
        editor.replace(file, question.typed_at, f"/**/{written}")
        question = question._replace(place=f"/**/{question.place}")
    try:
        return ASKERS[question.kind](editor, question)
    except Refusal as refusal:
        return f"refused: {refusal}"
    finally:
        if question.typed_at:
            editor.splice(file, start, start + len(f"/**/{written}"), question.typed_at)
            editor.ask("documentSymbol", file)


def is_right(question: Question, text: str) -> bool:
    flags = re.MULTILINE | re.DOTALL
    return bool(re.search(question.wanted, text, flags)) and not (
        question.unwanted and re.search(question.unwanted, text, flags)
    )
