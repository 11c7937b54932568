import { resolve } from "node:path";
import { Range, Uri, ViewColumn, window, type WebviewPanel } from "vscode";
import { memoryPage } from "./memoryPage";
import type { Layout } from "./protocol";

let panel: WebviewPanel | undefined;

export function showMemory(layout: Layout): void {
  if (!panel) {
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    panel = window.createWebviewPanel("cudalens.memory", "", place, { enableCommandUris: ["cudalens.reveal"], localResourceRoots: [] });
    panel.onDidDispose(() => (panel = undefined));
  }
  panel.title = `Memory: ${layout.name}`;
  panel.webview.html = memoryPage(layout);
  panel.reveal(undefined, true);
}

export async function reveal(root: string, path: string, line: number, column: number): Promise<void> {
  const selection = new Range(line - 1, column - 1, line - 1, column - 1);
  await window.showTextDocument(Uri.file(resolve(Uri.parse(root).fsPath, path)), { selection, viewColumn: ViewColumn.One });
}
