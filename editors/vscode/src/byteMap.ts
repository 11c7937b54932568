// Cuts a layout into the boxes of a picture that has 16 bytes to a line.
import type { Row, View } from "./protocol";

export const LINE_BYTES = 16;
const MOST_DRAWN_BYTES = 128;

export interface Box {
  begin: number;
  end: number;
  /** Several in a union or among bit-fields; none in padding. */
  owners: Row[];
  /** It stands for an array's later elements, which are like those before it. */
  rest?: Rest;
}

interface Rest {
  begin: number;
  end: number;
  elements: number;
  padding: number;
}

interface Filling {
  gaps: [number, number][];
  rests: Rest[];
  padding: number;
}

function extent(row: Row): [number, number] {
  const [first, last] = [(row.bitOffset ?? 0) / 8, ((row.bitOffset ?? 0) + (row.bitSize ?? 0)) / 8];
  return row.kind === "padding" ? [Math.ceil(first), Math.floor(last)] : [Math.floor(first), Math.ceil(last)];
}

function rowsInside(rows: Row[], holder: Row): Row[] {
  const later = rows.slice(rows.indexOf(holder) + 1);
  const end = later.findIndex((row) => row.depth <= holder.depth);
  return end < 0 ? later : later.slice(0, end);
}

/** The server lists only an array's first element. A few more are drawn, and one box stands for the rest. */
function fillingOf(rows: Row[]): Filling {
  const whole: Filling = { gaps: [], rests: [], padding: 0 };
  for (const row of rows.filter((each) => each.depth === rows[0]?.depth)) {
    const [begin, end] = extent(row);
    const own: Filling = { gaps: [[begin, end]], rests: [], padding: (row.bitSize ?? 0) / 8 };
    const first = row.kind === "padding" ? own : fillingOf(rowsInside(rows, row));
    const elements = first.padding ? (row.elements ?? 1) : 0;
    const stride = (end - begin) / elements;
    const drawn = Math.min(elements, Math.max(1, Math.floor(MOST_DRAWN_BYTES / stride)));
    for (let shift = 0, count = 0; count < drawn; count++, shift += stride) {
      whole.gaps.push(...first.gaps.map(([from, to]): [number, number] => [from + shift, to + shift]));
      whole.rests.push(...first.rests.map((rest) => ({ ...rest, begin: rest.begin + shift, end: rest.end + shift })));
    }
    if (drawn < elements) {
      whole.rests.push({ begin: begin + drawn * stride, end, elements: elements - drawn, padding: (elements - drawn) * first.padding });
    }
    whole.padding += elements * first.padding;
  }
  return whole;
}

function stretches(view: View): Box[] {
  const rows = view.members.filter((row) => row.bitOffset !== null);
  const outermost = rows.filter((row) => row.depth === 0 && row.kind !== "padding");
  const { gaps, rests } = fillingOf(rows);
  const edges = [0, view.size ?? 0, ...outermost.flatMap(extent), ...gaps.flat(), ...rests.flatMap((rest) => [rest.begin, rest.end])];
  const cuts = [...new Set(edges)].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const begin = cuts[index] ?? 0;
    const covers = ([from, to]: [number, number]): boolean => from <= begin && end <= to;
    const members = outermost.filter((row) => covers(extent(row)));
    const rest = members.length === 1 ? rests.find((each) => covers([each.begin, each.end])) : undefined;
    return { begin, end, owners: members.length === 1 && gaps.some(covers) ? [] : members, rest };
  });
}

/** A box that is longer than a line stands for many whole lines. */
export function boxesOf(view: View): Box[] {
  return stretches(view).flatMap((stretch) => {
    const boxes: Box[] = [];
    for (let at = stretch.begin; at < stretch.end; ) {
      const wholeLines = at % LINE_BYTES ? 0 : Math.floor((stretch.end - at) / LINE_BYTES);
      const next = wholeLines > 2 ? at + wholeLines * LINE_BYTES : Math.min(stretch.end, at - (at % LINE_BYTES) + LINE_BYTES);
      boxes.push({ ...stretch, begin: at, end: next });
      at = next;
    }
    return boxes;
  });
}
