import type { ReactElement } from "react";
import { markedWords } from "./marked-words.ts";

/** Lines that start with `- `, `+ ` or two blanks. Where one line replaces one, the words that differ are marked. */
export function DiffLines({ lines }: { lines: readonly string[] }): ReactElement {
  const markAt = (index: number): string | undefined => lines[index]?.[0];
  const isPair = (old: number): boolean =>
    markAt(old) === "-" && markAt(old + 1) === "+" && markAt(old - 1) !== "-" && markAt(old + 2) !== "+";
  return (
    <div className="diff-lines field-change mono">
      {lines.map((line, index) => {
        const Line = markAt(index) === "-" ? "del" : markAt(index) === "+" ? "ins" : "div";
        const old = [index, index - 1].find(isPair);
        const pieces =
          old === undefined ? undefined : markedWords(lines[old].slice(2), lines[old + 1].slice(2))[index - old];
        return (
          <Line key={index}>
            {pieces?.map(({ text, isChanged }, at) => (isChanged ? <mark key={at}>{text}</mark> : text)) ??
              line.slice(2)}
          </Line>
        );
      })}
    </div>
  );
}
