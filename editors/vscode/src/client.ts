import { MarkdownString, type Hover, type Position, type TextDocument } from "vscode";
import { LanguageClient, type ClientCapabilities, type StaticFeature } from "vscode-languageclient/node";
import { serverSettings } from "./settings";

const takesStatus: StaticFeature = {
  fillClientCapabilities(capabilities: ClientCapabilities): void {
    capabilities.experimental = { cudalensStatus: true, commands: { commands: ["cudalens.showLayout", "cudalens.showPlaces", "cudalens.showAssembly"] } };
  },
  initialize: () => undefined,
  clear: () => undefined,
  getState: () => ({ kind: "static" }),
};

/** The link is a part of its own, so that the server's text is never trusted to hold commands. */
function withMemoryLink(hover: Hover, document: TextDocument, position: Position): Hover {
  if (hover.contents.some((part) => part instanceof MarkdownString && /bytes?, aligned to/.test(part.value))) {
    const place = JSON.stringify([document.uri.toString(), { line: position.line, character: position.character }]);
    const link = new MarkdownString(`[Show memory](<command:cudalens.showLayout?${encodeURIComponent(place)}>)`);
    link.isTrusted = { enabledCommands: ["cudalens.showLayout"] };
    hover.contents.push(link);
  }
  return hover;
}

export function createClient(program: string): LanguageClient {
  const client = new LanguageClient("cudalens", "cudalens", { command: program, args: ["serve"] }, {
    documentSelector: [
      ...["cuda-cpp", "cpp", "c"].map((language) => ({ scheme: "file", language })),
      // Fixes edit these, so the server must see their unsaved text.
      { scheme: "file", pattern: "**/CMakeLists.txt" },
    ],
    initializationOptions: serverSettings,
    middleware: {
      async provideHover(document, position, token, next) {
        const hover = await next(document, position, token);
        return hover && withMemoryLink(hover, document, position);
      },
    },
  });
  client.registerFeature(takesStatus);
  return client;
}
