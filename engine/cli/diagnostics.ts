import { toDisplay } from "../context/bytes.ts";
import type { Diagnostic, Severity } from "../context/diagnostics.ts";
import { NO_POSITION, type Position, type Sources } from "../context/sources.ts";
import { withoutControls } from "./output.ts";

const TAB_WIDTH = 8;
/** Of a longer line, this many bytes are shown on each side of the caret. */
const CONTEXT_BYTES = 160;
const STYLES = { error: "1;31", warning: "1;35", note: "1;36", message: "1", caret: "1;32" };

/** Formats diagnostics as compilers do, so that editors can jump to them. */
export class DiagnosticFormatter {
  constructor(private readonly isColoured: boolean) {}

  /** `root` stands in for the place of a diagnostic that has none. */
  format(diagnostic: Diagnostic, sources: Sources, root: string): string {
    const { severity, text, position, notes } = diagnostic;
    const main =
      position === NO_POSITION
        ? this.line(root, severity, text)
        : includeChain(sources, position) + this.located(sources, position, severity, text);
    const rest = notes.map((note) =>
      note.position === NO_POSITION
        ? this.line(undefined, "note", note.text)
        : this.located(sources, note.position, "note", note.text),
    );
    return main + rest.join("");
  }

  line(place: string | undefined, severity: Severity, text: string): string {
    const prefix = place === undefined ? "" : this.styled("message", `${place}: `);
    return `${prefix}${this.styled(severity, `${severity}: `)}${this.styled("message", text)}\n`;
  }

  private located(sources: Sources, position: Position, severity: Severity, text: string): string {
    const file = sources.fileAt(position);
    const line = file.lineAt(position);
    const column = file.columnAt(position);
    const { shown, caretAt } = excerpt(file.lineText(line), column - 1);
    const heading = this.line(`${file.path}:${line}:${column}`, severity, text);
    return `${heading}${shown}\n${" ".repeat(caretAt)}${this.styled("caret", "^")}\n`;
  }

  private styled(style: keyof typeof STYLES, text: string): string {
    return this.isColoured ? `\x1b[${STYLES[style]}m${withoutControls(text)}\x1b[0m` : withoutControls(text);
  }
}

function includeChain(sources: Sources, position: Position): string {
  let chain = "";
  for (let at = sources.fileAt(position).includedAt; at !== NO_POSITION; at = sources.fileAt(at).includedAt) {
    const file = sources.fileAt(at);
    chain = `Included from ${withoutControls(file.path)}:${file.lineAt(at)}:\n${chain}`;
  }
  return chain;
}

function excerpt(line: string, offset: number): { shown: string; caretAt: number } {
  const start = Math.max(0, offset - CONTEXT_BYTES);
  const end = offset + CONTEXT_BYTES;
  // Files from old Macs end their lines with a lone CR, which TableGen accepts but does not count.
  const before = expandTabs((start > 0 ? "..." : "") + toDisplay(line.slice(start, offset)).replace(/^.*\r/s, ""));
  const after = (toDisplay(line.slice(offset, end)) + (end < line.length ? "..." : "")).replace(/\r.*/s, "");
  return { shown: withoutControls(expandTabs(before + after)), caretAt: [...before].length };
}

function expandTabs(text: string): string {
  return text
    .split("\t")
    .reduce((done, piece) => done + " ".repeat(TAB_WIDTH - ([...done].length % TAB_WIDTH)) + piece);
}
