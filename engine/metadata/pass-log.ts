import { toDisplay, type ByteString } from "../context/bytes.ts";
import { BANNER, MACHINE_CODE } from "./landmarks.ts";

const MARK = "*** IR ";
const DUMP_BANNER = /IR Dump (At \w+|After|Before) ?(.*?) \*\*\*(?: \((.*)\))?/;
const NO_DUMP = / (?:omitted because no change|filtered out)$/;
/** Other programs' messages, and the numbers of passes, come between the dumps. */
const NOT_IR =
  /^(?: Running pass |(?![;@%!$^}\s]|(?:define|declare|attributes|source_filename|target|module|uselistorder\w*) |(?:[-\w$.]+|"[^"\n]*"): *(?:;|\r?$))[^\r\n])/gm;
const FIRST_BYTES = 4_096;

/** What a dump holds. Only a `module` has nodes. */
export type DumpKind = "module" | "functions" | "loop" | "machine code" | "diff";

export interface Dump {
  /** From 1. */
  readonly number: number;
  /** In parentheses if the dump was not made after a pass. */
  readonly pass: string;
  /** The function, loop or module that the pass ran on. */
  readonly unit: string;
  /** Of its banner, of the line after that, and of the next banner. */
  readonly start: number;
  readonly body: number;
  readonly limit: number;
}

/** The output of `-print-after-all` and its kin. Finding the dumps takes one search, and reads none of them. */
export class PassLog {
  readonly dumps: Dump[] = [];
  private readonly lines: number[] = [];

  constructor(private readonly text: ByteString) {
    const banners = bannersIn(text);
    banners.forEach(({ start, body }, index) => {
      const limit = banners.at(index + 1)?.start ?? text.length;
      const [, when, subject, scope] = DUMP_BANNER.exec(toDisplay(text.slice(start, body))) ?? [];
      if (when === undefined || NO_DUMP.test(subject) || !/^\s*[^\s;]/m.test(text.slice(body, limit))) return;
      const [, name, unit = scope ?? ""] = /^(.*?)(?: on (.*))?$/.exec(subject) ?? [];
      const pass = when === "After" ? name : `(${[when.toLowerCase(), name].join(" ").trim()})`;
      this.dumps.push({ number: this.dumps.length + 1, pass, unit, start, body, limit });
    });
  }

  /** No module has its header twice, so such a text need not be read to know it for a log. */
  get hasSeveralModules(): boolean {
    const hasHeader = ({ body }: Dump): boolean =>
      /^; ModuleID = .*\r?\nsource_filename /.test(this.text.slice(body, body + FIRST_BYTES));
    return this.dumps.filter(hasHeader).length > 1;
  }

  kindOf({ body, limit }: Dump): DumpKind {
    const start = this.text.slice(body, Math.min(limit, body + FIRST_BYTES));
    if (start.startsWith("; ModuleID = ")) return "module";
    if (MACHINE_CODE.test(start)) return "machine code";
    const text = this.text.slice(body, limit);
    if (/^\s*; (?:Preheader|Loop):/.test(start)) return "loop";
    if (/^[-+] /m.test(text)) return "diff";
    return /^!\d+ = /m.test(text) ? "module" : "functions";
  }

  /** From its banner to its last line of IR. */
  textOf(dump: Dump): ByteString {
    const { start, body, limit } = dump;
    const text = this.text.slice(start, limit);
    if (!["module", "functions"].includes(this.kindOf(dump))) return text;
    NOT_IR.lastIndex = body - start;
    const own = text.slice(0, NOT_IR.exec(text)?.index);
    // The tool's own output may follow the last dump.
    const next = own.indexOf("\n; ModuleID = ", body - start);
    return next < 0 ? own : own.slice(0, next + 1);
  }

  /** Of its banner. */
  lineOf({ number }: Dump): number {
    const { text, dumps, lines } = this;
    while (lines.length < number) {
      const { start } = dumps[lines.length];
      let line = lines.at(-1) ?? 1;
      let at = text.indexOf("\n", lines.length === 0 ? 0 : dumps[lines.length - 1].start);
      for (; at >= 0 && at < start; at = text.indexOf("\n", at + 1)) line++;
      lines.push(line);
    }
    return lines[number - 1];
  }
}

export function titleOf({ pass, unit }: Dump): string {
  return `${pass.startsWith("(") ? pass.slice(1, -1) : `after ${pass}`}${unit && ` on ${unit}`}`;
}

function bannersIn(text: ByteString): { start: number; body: number }[] {
  const banners = [];
  for (let at = text.indexOf(MARK); at >= 0; at = text.indexOf(MARK, at + MARK.length)) {
    const start = /[;#] /.test(text.slice(Math.max(0, at - 2), at)) ? at - 2 : at;
    if (start > 0 && text[start - 1] !== "\n") continue;
    const body = text.indexOf("\n", at) + 1 || text.length;
    if (BANNER.test(text.slice(start, body))) banners.push({ start, body });
  }
  return banners;
}
