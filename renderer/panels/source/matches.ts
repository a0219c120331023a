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
  while (pattern.test(content)) starts.push(pattern.lastIndex - text.length);
  return starts;
}

/** How many matches start before the offset. There can be millions in a file of IR. */
export function countBefore(starts: readonly number[], offset: number): number {
  let low = 0;
  let high = starts.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (starts[middle] < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
