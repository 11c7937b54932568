// Real VS Code, as code-server in Chromium on loopback, with the packaged extension and a copy of the example.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";

export const REPOSITORY = resolve(import.meta.dirname, "../../..");
export const PROGRAM = join(process.env.CUDALENS_BUILD ?? join(REPOSITORY, "build"), "cudalens");
const QUIET = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.editor.useModal": "off",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "telemetry.telemetryLevel": "off",
  "workbench.enableExperiments": false,
  "workbench.colorTheme": "Default Dark Modern",
};

function located(program) {
  return execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).trim();
}

// No extension starts unless code-server runs on its own Node.
function codeServer() {
  let prefix = dirname(realpathSync(located("code-server")));
  prefix = prefix.includes("/share/") ? prefix.slice(0, prefix.lastIndexOf("/share/")) : dirname(prefix);
  return [join(prefix, "bin/node"), join(prefix, "share/code-server/out/node/entry.js")];
}

export class Workbench {
  scratch = realpathSync(mkdtempSync(join(tmpdir(), "cudalens-vscode-")));
  root = join(this.scratch, "solver");

  configure(settings) {
    for (const scope of ["User", "Machine"]) {
      mkdirSync(join(this.scratch, "data", scope), { recursive: true });
      writeFileSync(join(this.scratch, "data", scope, "settings.json"), JSON.stringify({ ...QUIET, ...settings }));
    }
  }

  /** For settings that change while the editor runs. */
  configureWorkspace(settings) {
    writeFileSync(join(this.root, ".vscode/settings.json"), JSON.stringify(settings));
  }

  installClangd() {
    const manifest = { publisher: "llvm-vs-code-extensions", name: "vscode-clangd", version: "1.0.0", engines: { vscode: "^1.91.0" },
      main: "main.js", activationEvents: ["onLanguage:cuda-cpp"] };
    const folder = join(this.scratch, `extensions/${manifest.publisher}.${manifest.name}-1.0.0`);
    buildSync({ entryPoints: [join(import.meta.dirname, "clangdClient.mjs")], bundle: true, platform: "node", external: ["vscode"],
      outfile: join(folder, manifest.main) });
    writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
    cpSync(join(REPOSITORY, "tests/editors/compile_flags.txt"), join(this.root, "compile_flags.txt"));
  }

  async start({ settings = {}, trusted = true, viewport = { width: 1280, height: 800 }, withClangd = false, opened = "params.cuh",
    vsix = join(import.meta.dirname, "../out/cudalens.vsix"), environment = {} } = {}) {
    cpSync(join(REPOSITORY, "examples/solver"), this.root, { recursive: true });
    mkdirSync(join(this.root, ".vscode"));
    this.configure({ "cudalens.path": PROGRAM, ...settings });
    this.configureWorkspace({});
    if (withClangd) this.installClangd();
    const [node, entry] = codeServer();
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}", ...environment };
    for (const name of ["CONFIG", "DATA", "CACHE"]) env[`XDG_${name}_HOME`] = join(this.scratch, name);
    const folders = ["--user-data-dir", join(this.scratch, "data"), "--extensions-dir", join(this.scratch, "extensions")];
    execFileSync(node, [entry, ...folders, "--install-extension", vsix], { env });
    const options = "--auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check --disable-proxy".split(" ");
    this.server = spawn(node, [entry, ...folders, ...options, ...(trusted ? ["--disable-workspace-trust"] : [])],
      { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    const address = await new Promise((found, failed) => {
      this.server.stdout.on("data", (line) => /listening on (http\S+)/.test(line) && found(/listening on (http\S+)/.exec(line)[1]));
      this.server.on("exit", () => failed(new Error("code-server ended")));
    });
    this.browser = await chromium.launch({ executablePath: located("chromium"), args: ["--no-sandbox"] });
    this.page = await this.browser.newPage({ viewport });
    this.page.setDefaultTimeout(1000 * Number(process.env.CUDALENS_TEST_PATIENCE ?? 120));
    const file = `vscode-remote://${new URL(address).host}${this.root}/${opened}`;
    await this.page.goto(`${address}?folder=${this.root}&payload=${encodeURIComponent(JSON.stringify([["openFile", file]]))}`);
    await this.page.locator(".view-line", { hasText: /params/i }).first().waitFor();
  }

  async quickInput(key, text, choice) {
    await this.page.keyboard.press(key);
    await this.page.locator(".quick-input-widget input").waitFor();
    await this.page.keyboard.type(text);
    await this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: choice }).waitFor();
    await this.page.keyboard.press("Enter");
    await this.page.locator(".quick-input-widget").waitFor({ state: "hidden" });
  }

  command(title) {
    return this.quickInput("F1", title, title);
  }

  async goTo(line, column) {
    await this.quickInput("Control+g", `${line}:${column}`, String(line));
    await this.page.locator(".statusbar", { hasText: `Ln ${line}, Col ${column}` }).waitFor();
  }

  async hover(part = "aligned to") {
    await this.page.keyboard.press("Control+k");
    await this.page.keyboard.press("Control+i");
    const hover = this.page.locator(".monaco-hover", { hasText: part });
    await hover.waitFor();
    return hover;
  }

  async quickFix(title) {
    await this.page.keyboard.press("Control+.");
    const row = this.page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
    await row.waitFor();
    return row;
  }

  get panel() {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  problems(errors, warnings) {
    return this.page.locator("#status\\.problems", { hasText: new RegExp(`^\\s*${errors}\\s+${warnings}\\s*$`) }).waitFor();
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
