// The editor's text has LF for each line end and no byte-order mark. A file's text has all that the file has.
import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { diffArrays } from "diff";

const BYTE_ORDER_MARK = "\uFEFF";

/** Why no patch that is itself text can change these bytes, if that is so. */
export function whyNotText(bytes: Buffer): string | undefined {
  if (getBOMEncoding(bytes)?.startsWith("utf-16")) return "it is saved as UTF-16, which git does not patch as text";
  if (bytes.includes(0)) return "it has a NUL byte, so git does not patch it as text";
  if (isUtf8(bytes)) return undefined;
  const line = linesOf(bytes.toString("latin1")).findIndex((text) => !isUtf8(Buffer.from(text, "latin1"))) + 1;
  return `line ${line} has bytes that are not UTF-8, which a copied patch cannot hold`;
}

export function editorTextOf(fileText: string): string {
  return fileText.slice(markOf(fileText).length).replaceAll("\r\n", "\n");
}

/** The file after an edit. Untouched lines keep their ends, and a new line ends as the one it replaces or follows. */
export function fileTextOf(original: string, edited: string): string {
  const mark = markOf(original);
  if (!original.includes("\r\n")) return mark + edited;
  if (!/(?<!\r)\n/.test(original)) return mark + edited.replaceAll("\n", "\r\n");
  const lines = linesOf(original.slice(mark.length));
  const edits = lineEdits(editorTextOf(original), edited).map(({ start, end, added }) => ({
    start,
    end,
    added: added.map((line, index) => {
      const model = lines[Math.max(Math.min(start + index, end - 1), 0)];
      return model.endsWith("\r\n") ? line.replace("\n", "\r\n") : line;
    }),
  }));
  return mark + withEdits(lines, edits);
}

/** A text with the edits of both, unless they change the same lines, or neighbouring ones, in different ways. */
export function merge(base: string, ours: string, theirs: string): string | undefined {
  const both = [...lineEdits(base, ours), ...lineEdits(base, theirs)];
  const edits = [...new Map(both.map((edit) => [JSON.stringify(edit), edit])).values()];
  edits.sort((left, right) => left.start - right.start);
  const doMeet = edits.some(({ start }, index) => index > 0 && start <= edits[index - 1].end);
  return doMeet ? undefined : withEdits(linesOf(base), edits);
}

/** Replaces a half-open range of lines, which count from 0. */
interface LineEdit {
  readonly start: number;
  readonly end: number;
  readonly added: readonly string[];
}

function lineEdits(before: string, after: string): LineEdit[] {
  const edits: LineEdit[] = [];
  let at = 0;
  for (const { added, removed, value } of diffArrays(linesOf(before), linesOf(after))) {
    const end = added ? at : at + value.length;
    if (added || removed) {
      const begun = edits.at(-1)?.end === at ? edits.pop() : undefined;
      edits.push({ start: begun?.start ?? at, end, added: added ? value : (begun?.added ?? []) });
    }
    at = end;
  }
  return edits;
}

function withEdits(lines: readonly string[], edits: readonly LineEdit[]): string {
  const parts = edits.flatMap(({ start, added }, index) => [lines.slice(edits[index - 1]?.end, start), added]);
  return [...parts, lines.slice(edits.at(-1)?.end)].flat().join("");
}

/** Each with its line end. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function markOf(text: string): string {
  return text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
}
