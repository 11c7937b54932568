// The .vsix that CUDALENS_VSIX names, with the Linux bundle in it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { Workbench } from "./workbench.mjs";

test("with no cudalens on PATH, the extension alone gives findings, hovers and fixes", async (context) => {
  const environment = { PATH: "/usr/bin:/bin" };
  assert.ok(spawnSync("cudalens", { env: environment }).error);
  const editor = new Workbench();
  context.after(() => editor.stop());
  await editor.start({ vsix: process.env.CUDALENS_VSIX, environment, settings: { "cudalens.path": "", "cudalens.cudaPath": "none" } });
  await editor.problems(2, 1);
  await editor.goTo(11, 22);
  assert.match(await (await editor.hover()).innerText(), /32 bytes, aligned to 8/);
  await editor.page.keyboard.press("Escape");
  await editor.quickFix("Move definition to params.cu, add extern in header");
  await editor.page.keyboard.press("Enter");
  await editor.problems(1, 1);
});
