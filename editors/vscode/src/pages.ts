// Read-only documents whose text we make.
import { EventEmitter, Uri, workspace, type Disposable, type TextDocument } from "vscode";

const SCHEME = "cudalens";
const texts = new Map<string, string>();
const changes = new EventEmitter<Uri>();

export function providePages(): Disposable {
  return workspace.registerTextDocumentContentProvider(SCHEME, {
    onDidChange: changes.event,
    provideTextDocumentContent: (uri) => texts.get(uri.path) ?? "",
  });
}

/** A page that is open already gets its new text a moment later. */
export async function openPage(title: string, text: string): Promise<TextDocument> {
  const uri = Uri.from({ scheme: SCHEME, path: title });
  texts.set(title, text);
  changes.fire(uri);
  return workspace.openTextDocument(uri);
}
