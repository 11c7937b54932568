import { resolve } from "node:path";
import { Range, Uri, ViewColumn, window, type WebviewPanel } from "vscode";
import { memoryPage, missingPage } from "./memoryPage";
import type { Layout, LayoutParams } from "./protocol";

let panel: WebviewPanel | undefined;
let subject: LayoutParams | undefined;

function fileOf(root: string, path: string): Uri {
  return Uri.file(resolve(Uri.parse(root).fsPath, path));
}

/** It is asked for again by name, since edits move it. The place only tells namesakes apart. */
function draw(target: WebviewPanel, layout: Layout, asked: LayoutParams): void {
  subject = layout.path
    ? { name: layout.name, textDocument: { uri: fileOf(layout.root, layout.path).toString() },
        position: { line: (layout.line ?? 1) - 1, character: (layout.column ?? 1) - 1 } }
    : { ...asked, name: layout.name };
  target.title = `Memory: ${layout.name}`;
  target.webview.html = memoryPage(layout);
}

export function showMemory(layout: Layout, asked: LayoutParams): void {
  if (!panel) {
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    panel = window.createWebviewPanel("cudalens.memory", "", place, { enableCommandUris: ["cudalens.reveal"], localResourceRoots: [] });
    panel.onDidDispose(() => (panel = subject = undefined));
  }
  draw(panel, layout, asked);
  panel.reveal(undefined, true);
}

let lastRefresh = 0;

export async function refreshMemory(ask: (params: LayoutParams) => Promise<Layout | null | undefined>): Promise<void> {
  const [asked, refresh] = [subject, ++lastRefresh];
  // A request that an edit cuts short is followed by another refresh.
  const layout = asked && (await ask(asked).catch(() => undefined));
  if (!panel || !asked || subject !== asked || refresh !== lastRefresh || layout === undefined) return;
  if (layout) draw(panel, layout, asked);
  else panel.webview.html = missingPage(asked.name ?? "");
}

export async function reveal(root: string, path: string, line: number, column: number): Promise<void> {
  const selection = new Range(line - 1, column - 1, line - 1, column - 1);
  await window.showTextDocument(fileOf(root, path), { selection, viewColumn: ViewColumn.One });
}
