// A kernel's PTX and SASS beside its source. The instructions of the cursor's line are marked.
import { Range, TextEditorRevealType, ThemeColor, Uri, ViewColumn, window, workspace, type Disposable, type TextDocument } from "vscode";
import { openPage } from "./pages";
import type { Assembly } from "./protocol";

const mark = window.createTextEditorDecorationType({ isWholeLine: true, backgroundColor: new ThemeColor("editor.findMatchHighlightBackground") });
let shown: { assembly: Assembly; page: TextDocument } | undefined;

function markCursorLine(): void {
  const [source, view] = [window.activeTextEditor, window.visibleTextEditors.find((each) => each.document === shown?.page)];
  if (!shown || !view || source?.document.uri.toString() !== Uri.parse(shown.assembly.uri).toString()) return;
  const rows = shown.assembly.rows.flatMap((row, index) => (row.line === source.selection.active.line ? new Range(index, 0, index, 0) : []));
  view.setDecorations(mark, rows);
  // Whoever has scrolled to the SASS stays there.
  const top = view.visibleRanges[0]?.start.line ?? 0;
  const [nearest] = [...rows].sort((a, b) => Math.abs(a.start.line - top) - Math.abs(b.start.line - top));
  if (nearest) view.revealRange(nearest, TextEditorRevealType.InCenterIfOutsideViewport);
}

export function followCursor(): Disposable[] {
  return [
    mark,
    window.onDidChangeTextEditorSelection(markCursorLine),
    workspace.onDidChangeTextDocument((change) => change.document === shown?.page && markCursorLine()),
  ];
}

export async function showAssembly(assembly: Assembly): Promise<void> {
  shown = { assembly, page: await openPage("PTX and SASS", assembly.rows.map((row) => row.text).join("\n")) };
  await window.showTextDocument(shown.page, { viewColumn: ViewColumn.Beside, preserveFocus: true, preview: false });
  markCursorLine();
}
