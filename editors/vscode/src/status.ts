import { MarkdownString, StatusBarAlignment, ThemeColor, Uri, window, workspace, type StatusBarItem } from "vscode";
import type { Status } from "./protocol";

const UNITS_LISTED = 10;

export function createStatusItem(): StatusBarItem {
  const item = window.createStatusBarItem("cudalens.status", StatusBarAlignment.Left);
  item.name = "cudalens";
  item.command = "cudalens.doctor";
  item.show();
  return item;
}

export function showStatus(item: StatusBarItem, status: Status): void {
  const incomplete = status.folders.flatMap((folder) => folder.incomplete);
  const constantBytes = Math.max(0, ...status.folders.map((folder) => folder.constantBytes));
  const errors = [...new Set(status.folders.flatMap((folder) => folder.error ?? []))];
  const parts = [
    status.done < status.total ? `$(sync~spin) cudalens ${status.done}/${status.total}` : "cudalens",
    errors.length ? "$(error) settings not loaded" : "",
    incomplete.length ? `$(warning) ${incomplete.length} incomplete` : "",
    constantBytes ? `${Math.ceil(constantBytes / 102.4) / 10} of 64 KiB` : "",
  ];
  item.text = parts.filter(Boolean).join(" · ");
  item.backgroundColor = errors.length ? new ThemeColor("statusBarItem.errorBackground") : undefined;
  item.tooltip = new MarkdownString().appendText(
    [
      ...errors,
      `${status.total} units. The fullest constant bank holds ${constantBytes} bytes.`,
      ...incomplete.slice(0, UNITS_LISTED).map((unit) => `${workspace.asRelativePath(Uri.parse(unit.uri))}: ${unit.reason}`),
    ].join("\n"),
  );
}
