export interface Piece {
  readonly text: string;
  readonly isChanged: boolean;
}

const WORDS = /\w+|\s+|[^]/gu;

/** Two texts in pieces, with what lies between their common start and their common end marked. */
export function markedWords(before: string | undefined, after: string | undefined): (Piece[] | undefined)[] {
  if (before === undefined || after === undefined) {
    return [before, after].map((text) => (text === undefined ? undefined : [{ text, isChanged: false }]));
  }
  const [old, current] = [before, after].map((text): string[] => text.match(WORDS) ?? []);
  const shorter = Math.min(old.length, current.length);
  let start = 0;
  while (start < shorter && old[start] === current[start]) start++;
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === current.at(-1 - end)) end++;
  return [old, current].map((words) =>
    [words.slice(0, start), words.slice(start, words.length - end), words.slice(words.length - end)]
      .map((part, index) => ({ text: part.join(""), isChanged: index === 1 }))
      .filter((piece) => piece.text !== ""),
  );
}
