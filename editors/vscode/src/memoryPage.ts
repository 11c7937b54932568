// The memory panel's page. It has no script: a click is a command link.
import { boxesOf, LINE_BYTES, type Box } from "./byteMap";
import type { Bank, Layout, Place, Row, View } from "./protocol";

const COLOURS = ["blue", "green", "purple", "yellow", "red"];
const STYLE = `
body { padding: 8px 20px 24px; }
h1 { font-size: 1.4em; } h2 { font-size: 1.1em; margin-top: 24px; }
h1, .box, td:first-child { font-family: var(--vscode-editor-font-family); }
small, .offset { color: var(--vscode-descriptionForeground); font-weight: normal; }
a, a:hover { color: inherit; text-decoration: none; }
a[href]:hover { outline: 1px solid var(--vscode-focusBorder); }
.views { display: flex; flex-wrap: wrap; gap: 0 32px; } .views section { flex: 1 1 300px; max-width: 720px; }
.map { display: grid; grid-template-columns: 3.5em repeat(${LINE_BYTES}, minmax(0, 1fr)); gap: 3px; }
.offset { grid-column: 1; align-self: center; text-align: right; padding-right: 6px; }
.box { padding: 8px 5px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; border-radius: 3px;
  border: 1px solid var(--colour); background: color-mix(in srgb, var(--colour) 28%, transparent); }
.padding { --colour: var(--vscode-disabledForeground); color: var(--vscode-descriptionForeground);
  background: repeating-linear-gradient(135deg, transparent 0 5px, color-mix(in srgb, var(--colour) 35%, transparent) 5px 7px); }
.rest { background-image: repeating-linear-gradient(135deg, transparent 0 12px, color-mix(in srgb, var(--colour) 35%, transparent) 12px 14px); }
.bank { display: flex; height: 24px; max-width: 720px; border: 1px solid var(--vscode-disabledForeground); border-radius: 3px; overflow: hidden; }
.bank a, .swatch { background: var(--colour); min-width: 3px; }
.swatch { display: inline-block; width: 10px; height: 10px; margin-right: 8px; }
table { margin-top: 10px; border-collapse: collapse; } td, th { padding: 3px 20px 3px 0; text-align: left; } td + td, th + th { text-align: right; }`;

function text(raw: string): string {
  return raw.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function colour(index: number): string {
  return `--colour: var(--vscode-charts-${COLOURS[index % COLOURS.length]})`;
}

function link(layout: Layout, place: Place | undefined): string {
  const target = place?.path && encodeURIComponent(JSON.stringify([layout.root, place.path, place.line, place.column]));
  return target ? `href="command:cudalens.reveal?${text(target)}"` : "";
}

function boxMarkup(layout: Layout, labels: string[], { begin, end, owners, rest }: Box): string {
  const offset = begin % LINE_BYTES ? "" : `<span class="offset">${begin}</span>`;
  const width = `grid-column: span ${Math.min(end - begin, LINE_BYTES)}`;
  const size = end - begin > LINE_BYTES ? ` … ${end - begin} bytes` : "";
  const more = rest ? ` … ${rest.elements} more, with ${Math.floor(rest.padding)} bytes of padding` : size;
  const where = `bytes ${begin} to ${end - 1}`;
  const [first] = owners;
  if (!first) return `${offset}<span class="box padding" style="${width}" title="padding, ${where}">padding${more}</span>`;
  const title = text(`${owners.map((row) => row.label).join(", ")}, ${where}`);
  const names = text(owners.map((row) => row.name || row.label).join(" | "));
  const style = `${width}; ${colour(labels.indexOf(first.name || first.label))}`;
  return `${offset}<a class="box${rest ? " rest" : ""}" style="${style}" title="${title}" ${link(layout, first)}>${names}${more}</a>`;
}

function memberMarkup(layout: Layout, labels: string[], row: Row): string {
  const isInBits = (row.bitOffset ?? 0) % 8 || (row.bitSize ?? 0) % 8;
  const swatch = row.depth || row.kind === "padding" ? "--colour: transparent" : colour(labels.indexOf(row.name || row.label));
  const note = row.elements ? " <small>each element:</small>" : "";
  return `<tr><td style="padding-left: ${row.depth * 2}ch"><a ${link(layout, row)}><span class="swatch" style="${swatch}"></span>${text(row.label)}</a>${note}</td>
    <td>${row.offset ?? "?"}</td><td>${isInBits ? `${row.bitSize} bits` : (row.size ?? "?")}</td></tr>`;
}

function viewMarkup(layout: Layout, labels: string[], view: View): string {
  const whole = { kind: "member", name: layout.name, label: layout.name, depth: 0, offset: 0, bitOffset: 0 } as const;
  const members = view.members.length ? view.members : [{ ...layout, ...whole, size: view.size, bitSize: (view.size ?? 0) * 8 }];
  const boxes = boxesOf({ ...view, members }).map((box) => boxMarkup(layout, [...labels, layout.name], box));
  const padding = view.padding ? `, with ${view.padding} bytes of padding` : "";
  return `<section><h2>${text(view.label)} <small>${view.size ?? "?"} bytes, aligned to ${view.alignment ?? "?"}${padding}</small></h2>
    <div class="map">${boxes.join("")}</div>
    <table class="members"><tr><th>member</th><th>offset</th><th>size</th></tr>${members.map((row) => memberMarkup(layout, labels, row)).join("")}</table></section>`;
}

function bankMarkup(layout: Layout, bank: Bank): string {
  const share = (bytes: number): string => `${((100 * bytes) / bank.limit).toFixed(2)}%`;
  const bars = bank.symbols.map((symbol, index) =>
    `<a style="width: ${share(symbol.size)}; ${colour(index)}" title="${text(symbol.name)}" ${link(layout, symbol)}></a>`);
  const rows = bank.symbols.map((symbol, index) =>
    `<tr><td><a ${link(layout, symbol)}><span class="swatch" style="${colour(index)}"></span>${text(symbol.name)}</a></td>
      <td>${symbol.size} bytes</td><td>${share(symbol.size)}</td></tr>`);
  return `<h2>Constant memory of ${text(bank.unit ?? bank.program)} <small>${bank.bytes} of ${bank.limit} bytes</small></h2>
    <div class="bank">${bars.join("")}</div><table>${rows.join("")}</table>`;
}

function page(body: string): string {
  return `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <style>${STYLE}</style></head><body>${body}</body></html>`;
}

export function memoryPage(layout: Layout): string {
  const outermost = layout.views.flatMap((view) => view.members).filter((row) => row.depth === 0 && row.kind !== "padding");
  const labels = [...new Set(outermost.map((row) => row.name || row.label))];
  return page(`<h1><a ${link(layout, layout)}>${text(layout.name)}</a></h1>
    <div class="views">${layout.views.map((view) => viewMarkup(layout, labels, view)).join("")}</div>
    ${layout.constantMemory ? bankMarkup(layout, layout.constantMemory) : ""}`);
}

export function missingPage(name: string): string {
  return page(`<h1>${text(name)}</h1><p>The code has no such variable or type now.</p>`);
}
