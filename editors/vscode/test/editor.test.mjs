import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { PROGRAM, Workbench } from "./workbench.mjs";

function inWorkbench(title, options, body) {
  test(title, async () => {
    const editor = new Workbench();
    try {
      await editor.start(typeof options === "function" ? options(editor) : options);
      await body(editor, editor.page);
    } finally {
      await editor.stop();
    }
  });
}

inWorkbench("a fault is shown, explained, drawn and mended", {}, async (editor, page) => {
  await page.locator(".squiggly-error").waitFor();
  await editor.problems(2, 1);
  await page.locator(".statusbar", { hasText: "0.1 of 64 KiB" }).waitFor();

  await editor.goTo(11, 22);
  const hover = await editor.hover();
  assert.match(await hover.innerText(), /32 bytes, aligned to 8[^]*float3 gravity[^]*\(padding\)/);
  await hover.getByText("Show memory").click();
  await editor.panel.locator(".padding").waitFor();
  assert.deepEqual(await editor.panel.locator(".box").allInnerTexts(), ["cells", "dt", "end_time", "gravity", "padding"]);
  assert.equal(await editor.panel.locator(".bank a").count(), 2);
  await editor.panel.getByText("end_time").click();
  await page.locator(".statusbar", { hasText: "Ln 6, Col 12" }).waitFor();

  await editor.goTo(11, 22);
  await editor.quickFix("Move definition to params.cu, add extern in header");
  await page.keyboard.press("Enter");
  await editor.problems(1, 1);

  editor.configureWorkspace({ "cudalens.rules": { "misaligned-access": "off" } });
  await editor.problems(1, 0);
  await editor.command("cudalens: Apply All Safe Fixes");
  await editor.problems(0, 0);
  await editor.command("File: Save All Files");
  await page.locator(".tab.dirty").first().waitFor({ state: "detached" });
  assert.match(readFileSync(join(editor.root, "params.cuh"), "utf8"), /^extern __constant__ Params params;/m);
  assert.match(readFileSync(join(editor.root, "params.cu"), "utf8"), /^__constant__ Params params;/m);

  await editor.command("cudalens: Restart the Server");
  await page.locator(".codelens-decoration", { hasText: "1 upload" }).first().waitFor();
  await editor.command("cudalens: Show Doctor");
  await page.locator(".view-line", { hasText: "libclang" }).waitFor();
});

inWorkbench("the panel follows edits, and the status tells of bad settings", {}, async (editor, page) => {
  await editor.problems(2, 1);
  await editor.goTo(11, 22);
  await editor.command("cudalens: Show Memory Layout");
  await editor.panel.getByText("32 bytes, aligned to 8").waitFor();
  await editor.goTo(4, 1);
  await page.keyboard.insertText("double first[2];\n");
  await editor.panel.getByText("48 bytes, aligned to 8").waitFor();
  await editor.panel.getByText("end_time").click();
  await page.locator(".statusbar", { hasText: "Ln 7, Col 12" }).waitFor();
  await editor.goTo(12, 21);
  await page.keyboard.insertText("other_");
  await editor.panel.getByText("no such variable").waitFor();

  const complaint = page.locator(".statusbar", { hasText: "settings not loaded" });
  writeFileSync(join(editor.root, ".cudalens.json"), '{"cudaPath": "nowhere"}');
  await complaint.waitFor();
  writeFileSync(join(editor.root, ".cudalens.json"), "{}");
  await complaint.waitFor({ state: "detached" });
});

const clangd = { publisher: "llvm-vs-code-extensions", name: "vscode-clangd" };
inWorkbench("a missing server is explained, and beside clangd it is a companion",
  { settings: { "cudalens.path": "/nowhere/cudalens" }, neighbour: clangd }, async (editor, page) => {
    await page.locator(".notification-list-item", { hasText: "cannot find the program '/nowhere/cudalens'" }).waitFor();
    const [recorder, log] = [join(editor.scratch, "recorder"), join(editor.scratch, "log")];
    writeFileSync(recorder, `#!/bin/sh\ntee '${log}' | '${PROGRAM}' "$@"\n`, { mode: 0o755 });
    editor.configureWorkspace({ "cudalens.path": recorder });
    await editor.problems(2, 1);
    assert.match(readFileSync(log, "utf8"), /"initializationOptions":\{"companion":"on"/);
  });

inWorkbench("nothing starts in an untrusted workspace", (editor) => {
  writeFileSync(join(editor.scratch, "marker"), `#!/bin/sh\ntouch '${editor.scratch}/started'\nexec '${PROGRAM}' "$@"\n`, { mode: 0o755 });
  return { trusted: false, settings: { "cudalens.path": join(editor.scratch, "marker"), "security.workspace.trust.startupPrompt": "never" } };
}, async (editor, page) => {
  await page.locator(".statusbar", { hasText: "Restricted Mode" }).waitFor();
  await page.waitForTimeout(5000);
  assert.equal(existsSync(join(editor.scratch, "started")), false);
});

test("names from the source are text in the panel", async () => {
  const entryPoints = [join(import.meta.dirname, "../src/memoryPage.ts")];
  const [bundle] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
  const { memoryPage } = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);
  const name = `<img src=x>"'`;
  const place = { name, path: name, line: 1, column: 1 };
  const row = { ...place, kind: "member", label: name, depth: 0, bitOffset: 0, bitSize: 8000 };
  const page = memoryPage({ ...place, root: name, views: [{ label: name, size: 1000, alignment: 1, members: [row] }],
    constantMemory: { program: name, unit: null, bytes: 1000, limit: 65536, symbols: [{ ...place, size: 1000 }] } });
  assert.doesNotMatch(page, /<img|x>"/);
  assert.match(page, /&#60;img src=x&#62;&#34;&#39; … 992 bytes/);
});
