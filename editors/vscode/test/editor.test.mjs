import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { PROGRAM, Workbench } from "./workbench.mjs";

function inWorkbench(title, options, body) {
  test(title, { skip: options.needs?.some((program) => spawnSync(program, ["--version"]).error) }, async () => {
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
  assert.match(await editor.panel.locator(".members").innerText(), /float dt\s+4\s+4\s+double end_time\s+8\s+8/);
  await editor.panel.locator(".map").getByText("end_time").click();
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
  await page.keyboard.type("x");
  await page.getByText("Cannot edit in read-only editor").first().waitFor();
});

inWorkbench("the panel follows edits, and the status tells of bad settings", {}, async (editor, page) => {
  await editor.problems(2, 1);
  await editor.goTo(11, 22);
  await editor.command("cudalens: Show Memory Layout");
  await editor.panel.getByText("32 bytes, aligned to 8").waitFor();
  await editor.goTo(4, 1);
  await page.keyboard.insertText("double first[2];\n");
  await editor.panel.getByText("48 bytes, aligned to 8").waitFor();
  await editor.panel.locator(".members").getByText("end_time").click();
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

async function measureAndReadAssembly(editor, page) {
  await page.locator(".codelens-decoration", { hasText: "measure" }).waitFor();
  await editor.command("cudalens: Measure Kernels");
  await page.locator(".view-line", { hasText: /kernels.cu:24:\s128\sthreads,\s100%\soccupancy/ }).waitFor();
  await editor.goTo(7, 18);
  await editor.hover(/registers.*no.spills/);
  await page.keyboard.press("Escape");
  await editor.goTo(9, 5);
  await editor.command("cudalens: Show PTX and SASS");
  await page.locator(".view-line", { hasText: /mov.u32.*%tid.x/ }).waitFor();
  await editor.goTo(14, 1);
  await page.locator(".view-line", { hasText: /^\s*ret;/ }).waitFor();
  await editor.command("View: Close Editors in Other Groups");
  await page.locator(".codelens-decoration a", { hasText: /registers.*100% occupancy/ }).click();
  await page.locator(".tab", { hasText: "PTX and SASS" }).waitFor();
}

inWorkbench("kernels are measured, and their code is shown", { opened: "kernels.cu", needs: ["nvcc"] }, async (editor, page) => {
  await measureAndReadAssembly(editor, page);
  await editor.goTo(16, 1);
  await editor.command("cudalens: Show PTX and SASS");
  await page.locator(".notification-list-item", { hasText: "put the cursor in a kernel" }).waitFor();
  await editor.command("cudalens: Switch Between Header and Source");
  await page.locator(".tab.active", { hasText: "solver.h" }).waitFor();
});

inWorkbench("a missing server is explained, and beside clangd it is a companion",
  { settings: { "cudalens.path": "/nowhere/cudalens" }, withClangd: true, opened: "kernels.cu", needs: ["nvcc", "clangd"] }, async (editor, page) => {
    await page.locator(".notification-list-item", { hasText: "names '/nowhere/cudalens', which does not exist" }).waitFor();
    await page.locator(".notification-list-item").getByText("Open Settings").click();
    await page.locator(".settings-editor .setting-item-contents[data-key='cudalens.path']").waitFor();
    assert.equal(await page.locator(".settings-editor .setting-item-contents").count(), 1);
    await page.locator(".tab", { hasText: "kernels.cu" }).click();
    editor.configureWorkspace({ "cudalens.path": PROGRAM });
    await page.locator(".statusbar", { hasText: "of 64 KiB" }).waitFor();
    await editor.goTo(16, 8);
    const hover = await editor.hover("Parameters");
    assert.equal((await hover.innerText()).match(/float.simulate\(/g).length, 1);
    await page.keyboard.press("Escape");
    await measureAndReadAssembly(editor, page);
    await editor.goTo(10, 24);
    await editor.command("cudalens: Show Memory Layout");
    await editor.panel.locator(".members", { hasText: "end_time" }).waitFor();
  });

inWorkbench("nothing starts in an untrusted workspace", (editor) => {
  writeFileSync(join(editor.scratch, "marker"), `#!/bin/sh\ntouch '${editor.scratch}/started'\nexec '${PROGRAM}' "$@"\n`, { mode: 0o755 });
  return { trusted: false, settings: { "cudalens.path": join(editor.scratch, "marker"), "security.workspace.trust.startupPrompt": "never" } };
}, async (editor, page) => {
  await page.locator(".statusbar", { hasText: "Restricted Mode" }).waitFor();
  await page.waitForTimeout(5000);
  assert.equal(existsSync(join(editor.scratch, "started")), false);
});

async function importSource(name) {
  const entryPoints = [join(import.meta.dirname, "../src", name)];
  const [bundle] = buildSync({ entryPoints, bundle: true, format: "esm", platform: "node", write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);
}

async function drawPage(layout) {
  return (await importSource("memoryPage.ts")).memoryPage(layout);
}

test("the setting goes before the extension's own program, and a wrong one is explained", async (context) => {
  const { chooseProgram } = await importSource("program.ts");
  const home = mkdtempSync(join(tmpdir(), "cudalens-home-"));
  const before = { HOME: process.env.HOME, PATH: process.env.PATH };
  context.after(() => (Object.assign(process.env, before), rmSync(home, { recursive: true })));
  Object.assign(process.env, { HOME: home, PATH: join(home, "bin") });
  for (const folder of ["bin", "own/out/bundle/bin"]) {
    mkdirSync(join(home, folder), { recursive: true });
    writeFileSync(join(home, folder, "cudalens"), "", { mode: 0o755 });
  }
  writeFileSync(join(home, "notes"), "");
  const choose = (setting, extension = "own") => chooseProgram({ setting, extension: join(home, extension), workspace: home });
  assert.deepEqual(choose(""), { program: join(home, "own/out/bundle/bin/cudalens") });
  for (const choice of [choose("", "bare"), choose("~/bin/cudalens"), choose("bin/cudalens"), choose("cudalens")]) {
    assert.deepEqual(choice, { program: join(home, "bin/cudalens") });
  }
  assert.match(choose("~/bin").problem, /bin', which is a folder/);
  assert.match(choose("~/notes").problem, /notes', which may not be run/);
  assert.match(choose("lens").problem, /'lens', which is not on PATH/);
  process.env.PATH = "bin";
  assert.match(choose("", "bare").problem, /holds no program/);
});

test("the panel tells the padding of every element of an array", async () => {
  const row = (kind, depth, offset, size) => ({ kind, name: "pairs", label: "", depth, offset, size, bitOffset: 8 * offset, bitSize: 8 * size });
  const members = [{ ...row("member", 0, 0, 1600), elements: 100 }, row("member", 1, 0, 1), row("padding", 1, 1, 7), row("member", 1, 8, 8)];
  const page = await drawPage({ name: "pairs", root: "", views: [{ label: "", size: 1600, alignment: 8, padding: 700, members }] });
  assert.match(page, /with 700 bytes of padding[^]*padding, bytes 113 to 119[^]*92 more, with 644 bytes of padding/);
  assert.equal(page.match(/class="box padding"/g).length, 8);
});

test("names from the source are text in the panel", async () => {
  const name = `<img src=x>"'`;
  const place = { name, path: name, line: 1, column: 1 };
  const row = { ...place, kind: "member", label: name, depth: 0, bitOffset: 0, bitSize: 8000 };
  const page = await drawPage({ ...place, root: name, views: [{ label: name, size: 1000, alignment: 1, members: [row] }],
    constantMemory: { program: name, unit: null, bytes: 1000, limit: 65536, symbols: [{ ...place, size: 1000 }] } });
  assert.doesNotMatch(page, /<img|x>"/);
  assert.match(page, /&#60;img src=x&#62;&#34;&#39; … 992 bytes/);
});
