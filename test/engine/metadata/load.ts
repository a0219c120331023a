import { join } from "node:path";
import { expect } from "vitest";
import type { Limits } from "../../../engine/context/limits.ts";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { printModule, type MetadataContext } from "../../../engine/metadata/index.ts";
import { openMetadata } from "../open.ts";

export const CASES = join(import.meta.dirname, "../../cases/metadata");

export function open(text: string | Uint8Array, limits?: Partial<Limits>) {
  return openMetadata("test.ll", { reader: new MemoryReader({ "test.ll": text }), limits });
}

export function load(text: string | Uint8Array, limits?: Partial<Limits>) {
  return open(text, limits).context as MetadataContext;
}

/** Each as `line:column: severity: text`. */
export function diagnosticsOf({ diagnostics, sources }: MetadataContext) {
  return diagnostics.all.map(({ position, severity, text }) => {
    const file = sources.fileAt(position);
    return `${file.lineAt(position)}:${file.columnAt(position)}: ${severity}: ${text}`;
  });
}

export function printed(context: MetadataContext) {
  const chunks: string[] = [];
  printModule(context, (chunk) => chunks.push(chunk));
  return Buffer.from(chunks.join(""), "latin1").toString();
}

/** What `tdscope records` prints for a module without faults. */
export function records(text: string) {
  const context = load(text);
  expect(diagnosticsOf(context)).toEqual([]);
  return printed(context);
}

/** A module that defines `!0`, `!1` and so on as these nodes, and keeps them all alive. */
export function moduleOf(nodes: readonly string[]) {
  const roots = `!roots = !{${nodes.map((_, index) => `!${index}`).join(", ")}}\n`;
  return roots + nodes.map((node, index) => `!${index} = ${node}\n`).join("");
}

/** What each operand of `!roots` has become. */
export function rootsOf(text: string) {
  return /^!roots = !\{(.*)\}$/m.exec(text)![1].split(", ");
}
