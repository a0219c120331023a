/** Counting stops here: one letter can occur a million times in a file of IR. */
export const MAX_MATCHES = 100_000;

export interface Search {
  readonly text: string;
  readonly matchesCase: boolean;
  readonly wholeWord: boolean;
}

/** Where the text occurs, in order. It is taken literally, so every match is as long as it is. */
export function matchesIn(content: string, { text, matchesCase, wholeWord }: Search): number[] {
  if (text === "") return [];
  const literal = text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const before = wholeWord && /^\w/.test(text) ? "\\b" : "";
  const after = wholeWord && /\w$/.test(text) ? "\\b" : "";
  const pattern = new RegExp(before + literal + after, matchesCase ? "g" : "gi");
  const starts: number[] = [];
  while (starts.length < MAX_MATCHES && pattern.test(content)) starts.push(pattern.lastIndex - text.length);
  return starts;
}
