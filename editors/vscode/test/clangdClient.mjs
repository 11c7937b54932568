// The least extension that runs the real clangd, in place of its own, which only a marketplace has.
import { LanguageClient } from "vscode-languageclient/node";

export function activate() {
  const options = { documentSelector: [{ scheme: "file", language: "cuda-cpp" }] };
  return new LanguageClient("clangd", "clangd", { command: "clangd", args: ["--log=error"] }, options).start();
}
