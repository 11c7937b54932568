// The server's own messages; docs/protocol.md describes them.

export interface Place {
  path?: string;
  line?: number;
  column?: number;
}

export interface Row extends Place {
  kind: "member" | "base" | "padding" | "vtable";
  name: string;
  label: string;
  depth: number;
  offset: number | null;
  size: number | null;
  bitOffset: number | null;
  bitSize: number | null;
  elements?: number;
}

export interface View {
  label: string;
  size: number | null;
  alignment: number | null;
  padding: number;
  members: Row[];
}

export interface Bank {
  program: string;
  unit: string | null;
  bytes: number;
  limit: number;
  symbols: (Place & { name: string; size: number })[];
}

export interface Layout extends Place {
  name: string;
  root: string;
  views: View[];
  constantMemory?: Bank;
}

export interface LayoutParams {
  textDocument: { uri: string };
  position: { line: number; character: number };
  name?: string;
}

export interface Status {
  done: number;
  total: number;
  folders: { uri: string; error?: string; incomplete: { uri: string; reason: string }[]; constantBytes: number }[];
}

export interface Assembly {
  uri: string;
  rows: { text: string; line?: number }[];
}
