// Cuts a layout into the boxes of a picture that has 16 bytes to a line.
import type { Row, View } from "./protocol";

export const LINE_BYTES = 16;

export interface Box {
  begin: number;
  end: number;
  /** Several in a union or among bit-fields; none in padding. */
  owners: Row[];
}

function extent(row: Row): [number, number] {
  const [first, last] = [(row.bitOffset ?? 0) / 8, ((row.bitOffset ?? 0) + (row.bitSize ?? 0)) / 8];
  return row.kind === "padding" ? [Math.ceil(first), Math.floor(last)] : [Math.floor(first), Math.ceil(last)];
}

function stretches(view: View): Box[] {
  const rows = view.members.filter((row) => row.bitOffset !== null && (row.depth === 0 || row.kind === "padding"));
  const cuts = [...new Set([0, view.size ?? 0, ...rows.flatMap(extent)])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const begin = cuts[index] ?? 0;
    const covering = rows.filter((row) => extent(row)[0] <= begin && end <= extent(row)[1]);
    const members = covering.filter((row) => row.kind !== "padding");
    return { begin, end, owners: members.length === 1 && covering.length > 1 ? [] : members };
  });
}

/** A box that is longer than a line stands for many whole lines. */
export function boxesOf(view: View): Box[] {
  return stretches(view).flatMap(({ begin, end, owners }) => {
    const boxes: Box[] = [];
    for (let at = begin; at < end; ) {
      const wholeLines = at % LINE_BYTES ? 0 : Math.floor((end - at) / LINE_BYTES);
      const next = wholeLines > 2 ? at + wholeLines * LINE_BYTES : Math.min(end, at - (at % LINE_BYTES) + LINE_BYTES);
      boxes.push({ begin: at, end: next, owners });
      at = next;
    }
    return boxes;
  });
}
