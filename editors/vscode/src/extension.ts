import { commands, env, extensions, ProgressLocation, Uri, ViewColumn, window, workspace, type ExtensionContext, type StatusBarItem } from "vscode";
import type { LanguageClient, Location, Position } from "vscode-languageclient/node";
import { followCursor, showAssembly } from "./assembly";
import { createClient } from "./client";
import { refreshMemory, reveal, showMemory } from "./memoryPanel";
import { openPage, providePages } from "./pages";
import { chooseProgram } from "./program";
import type { Assembly, Layout, LayoutParams, Status } from "./protocol";
import { configuredProgram, serverSettings } from "./settings";
import { createStatusItem, showStatus } from "./status";

let client: LanguageClient | undefined;
let extensionFolder = "";
let problem = "";
let startedWith = "";
let turn = Promise.resolve();

/** These are fixed when the server starts; the other settings are sent as they change. */
function startOptions(): string {
  return JSON.stringify([configuredProgram(), serverSettings().companion]);
}

async function explainProblem(): Promise<void> {
  // A notification would turn [text](command:...) in the setting into a link.
  if (await window.showErrorMessage(problem.replaceAll("](", "] ("), "Open Settings")) {
    // In a remote window, the user's own settings do not list a setting of the machine.
    const command = env.remoteName ? "workbench.action.openRemoteSettings" : "workbench.action.openSettings";
    await commands.executeCommand(command, { query: "@id:cudalens.path" });
  }
}

async function askLayout(params: LayoutParams): Promise<Layout | null | undefined> {
  return client?.sendRequest<Layout | null>("cudalens/layout", params);
}

async function start(status: StatusBarItem): Promise<void> {
  await deactivate();
  startedWith = startOptions();
  const choice = chooseProgram({ setting: configuredProgram(), extension: extensionFolder, workspace: workspace.workspaceFolders?.[0]?.uri.fsPath });
  status.text = "program" in choice ? "cudalens" : "$(error) cudalens was not found";
  if ("problem" in choice) {
    problem = choice.problem;
    return void explainProblem();
  }
  client = createClient(choice.program);
  client.onNotification("cudalens/status", (report: Status) => showStatus(status, report));
  client.onNotification("cudalens/analysed", () => refreshMemory(askLayout));
  await client.start();
}

function restart(status: StatusBarItem): Promise<void> {
  // The client has told the user why it failed.
  return (turn = turn.then(() => start(status)).catch(() => void (status.text = "$(error) cudalens stopped")));
}

async function applySettings(status: StatusBarItem): Promise<void> {
  await turn;
  if (startOptions() !== startedWith) await restart(status);
  else await client?.sendNotification("workspace/didChangeConfiguration", { settings: { cudalens: serverSettings() } });
}

async function showDoctor(): Promise<void> {
  if (!client) return explainProblem();
  const reports = await client.sendRequest<string[] | null>("cudalens/doctor", {});
  await window.showTextDocument(await openPage("cudalens doctor", reports?.join("\n") ?? "No workspace is loaded."));
}

/** A lens gives the place; the command palette means the cursor. */
function placeOf(uri?: string, position?: Position): LayoutParams | undefined {
  const editor = window.activeTextEditor;
  const cursor = editor && client?.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
  return uri && position ? { textDocument: { uri }, position } : cursor;
}

async function askNvcc<Result>(method: string, params: object): Promise<Result | undefined> {
  try {
    return await window.withProgress({ location: ProgressLocation.Window, title: "nvcc" }, async () => client?.sendRequest<Result>(method, params));
  } catch (refusal) {
    return void window.showWarningMessage(`cudalens: ${(refusal as Error).message}`);
  }
}

async function measureKernels(): Promise<void> {
  const place = placeOf();
  const result = place && (await askNvcc<{ text: string } | null>("workspace/executeCommand", { command: "cudalens.measureKernels", arguments: [place] }));
  if (result) await window.showTextDocument(await openPage("Kernels", result.text), { viewColumn: ViewColumn.Beside, preserveFocus: true });
}

async function askAssembly(uri?: string, position?: Position): Promise<void> {
  const place = placeOf(uri, position);
  const assembly = place && (await askNvcc<Assembly | null>("cudalens/assembly", place));
  if (assembly) await showAssembly(assembly);
}

async function switchFile(): Promise<void> {
  const place = placeOf();
  const other = place && (await client?.sendRequest<string | null>("textDocument/switchSourceHeader", place.textDocument));
  if (other) await window.showTextDocument(Uri.parse(other));
  else await window.showInformationMessage("cudalens knows no header or source that goes with this file.");
}

async function showLayout(uri?: string, position?: Position): Promise<void> {
  const place = placeOf(uri, position);
  const layout = place && (await askLayout(place));
  await commands.executeCommand("editor.action.hideHover");
  if (layout) showMemory(layout, place);
  else await window.showInformationMessage("Put the cursor on a device variable, a struct or a member.");
}

async function showPlaces(uri: string, position: Position, places: Location[]): Promise<void> {
  const convert = client?.protocol2CodeConverter;
  const locations = places.map((place) => convert?.asLocation(place));
  await commands.executeCommand("editor.action.showReferences", Uri.parse(uri), convert?.asPosition(position), locations);
}

export async function activate(context: ExtensionContext): Promise<void> {
  const status = createStatusItem();
  extensionFolder = context.extensionPath;
  context.subscriptions.push(
    status,
    providePages(),
    ...followCursor(),
    commands.registerCommand("cudalens.measure", measureKernels),
    commands.registerCommand("cudalens.showAssembly", askAssembly),
    commands.registerCommand("cudalens.switchFile", switchFile),
    commands.registerCommand("cudalens.restart", () => restart(status)),
    commands.registerCommand("cudalens.doctor", showDoctor),
    commands.registerCommand("cudalens.fixAll", () => commands.executeCommand("cudalens.applySafeFixes")),
    commands.registerCommand("cudalens.showLayout", showLayout),
    commands.registerCommand("cudalens.showPlaces", showPlaces),
    commands.registerCommand("cudalens.reveal", reveal),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("cudalens") && applySettings(status)),
    extensions.onDidChange(() => applySettings(status)),
  );
  await restart(status);
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  if (running?.needsStop()) await running.dispose();
}
