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

export function configuredProgram(): string {
  return workspace.getConfiguration("cudalens").get("path", "").trim();
}
