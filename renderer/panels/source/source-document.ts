import type { Text } from "@codemirror/state";
import type { Run, SourceNote } from "../../../engine/inspect/source/model.ts";
import { textOf } from "../../trial/draft.ts";
import type { LineCache } from "./line-cache.ts";

/** One file's text, with the colours and notes of the lines that have been in view. */
export class SourceDocument {
  /** With LF for each line end. Places are lines and characters, so a dropped CR shifts none. */
  readonly plain: string;
  readonly text: Text;

  constructor(
    readonly file: string,
    content: string,
    readonly colours: LineCache<readonly Run[]>,
    readonly notes: LineCache<readonly SourceNote[]>,
    /** They are among the notes too, but come sooner. */
    readonly problems: LineCache<readonly SourceNote[]>,
  ) {
    this.plain = content.replaceAll("\r\n", "\n");
    this.text = textOf(this.plain);
  }

  offsetOf(line: number, character = 0): number {
    return offsetIn(this.text, line, character);
  }

  cursorAt(offset: number): { file: string; line: number; character: number } {
    const { number, from } = this.text.lineAt(offset);
    return { file: this.file, line: number, character: offset - from };
  }
}

/** A place that an edit has taken away gives the nearest one. */
export function offsetIn(text: Text, line: number, character: number): number {
  const { from, to } = text.line(Math.min(Math.max(line, 1), text.lines));
  return Math.min(from + character, to);
}
