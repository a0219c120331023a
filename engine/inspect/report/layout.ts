import { shortened } from "../text.ts";

/** Beyond this, a long cell pushes its own neighbours aside instead of widening its column. */
const WIDEST_COLUMN = 44;

/** Rows with their cells lined up. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach(({ length }, index) => (widths[index] = Math.max(widths[index] ?? 0, Math.min(length, WIDEST_COLUMN))));
  }
  return rows.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widths[index]))
      .join("  ")
      .trimEnd(),
  );
}

/** A blank line, a heading, and the lines under it. Nothing if there are none. */
export function section(heading: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ["", heading, ...lines.map((line) => `  ${line}`)];
}

export function page(lines: readonly string[]): string {
  return `${lines.join("\n")}\n`;
}

/** On one line, and cut after `length` characters. */
export function clipped(text: string, length: number): string {
  return shortened(text.replace(/\s*\n\s*/g, " "), length);
}

export function counted(count: number, one: string): string {
  return `${count} ${one}${count === 1 ? "" : "s"}`;
}
