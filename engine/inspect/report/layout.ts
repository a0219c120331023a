import { shortened } from "../text.ts";

/** Rows with their cells lined up. A cell longer than `widest` pushes its own neighbours aside, and no other row's. */
export function columns(rows: readonly (readonly string[])[], widest = 44): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach(({ length }, index) => (widths[index] = Math.max(widths[index] ?? 0, Math.min(length, widest))));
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
