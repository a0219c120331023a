export function shortened(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit)}…` : text;
}

/** What a filter box asks for: words that must all be there, in any case. */
export function filterWords(filter: string): string[] {
  return filter.toLowerCase().split(/\s+/).filter(Boolean);
}

/** Spells out control characters, which would break the rows or drive the terminal. */
export function escapeControls(text: string): string {
  const named: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
  return text.replace(/\p{Cc}/gu, (code) => named[code] ?? `\\x${code.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}
