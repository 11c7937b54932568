import { accessSync, constants } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { extensions, workspace } from "vscode";

const OTHER_SERVERS = ["llvm-vs-code-extensions.vscode-clangd", "ms-vscode.cpptools"];
const FOR_THE_SERVER = ["compileCommands", "cudaPath", "hostCompiler", "rdc", "companion", "include", "define", "exclude", "rules"];

/** What is left at `auto` is not sent, so that .cudalens.json can choose. */
export function serverSettings(): Record<string, unknown> {
  const configuration = workspace.getConfiguration("cudalens");
  const chosen = FOR_THE_SERVER.map((key): [string, unknown] => [key, configuration.get(key)]);
  const hasOtherServer = OTHER_SERVERS.some((id) => extensions.getExtension(id));
  return { companion: hasOtherServer ? "on" : null, ...Object.fromEntries(chosen.filter(([, value]) => value !== "auto")) };
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function configuredProgram(): string {
  return workspace.getConfiguration("cudalens").get("path", "") || "cudalens";
}

export function findProgram(): string | undefined {
  const name = configuredProgram();
  const candidates = name.includes("/")
    ? [resolve(workspace.workspaceFolders?.[0]?.uri.fsPath ?? "/", name)]
    : (process.env.PATH ?? "").split(delimiter).filter(isAbsolute).map((folder) => join(folder, name));
  return candidates.find(isExecutable);
}
