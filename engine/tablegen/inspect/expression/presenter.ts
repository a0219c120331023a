import { toDisplay } from "../../../context/bytes.ts";
import type { Span } from "../../../context/sources.ts";
import { counted } from "../../../inspect/report/layout.ts";
import { shortened } from "../../../inspect/text.ts";
import { locationOf } from "../explain/written-text.ts";
import { bitRanges } from "../spelling.ts";
import type { EvaluatedExpression, ExpressionLine, Run } from "./answers.ts";
import type { Definition } from "./definitions.ts";
import type { Follower } from "./follow.ts";
import { notesOn, valueLabel, type Note } from "./notes.ts";
import { roundsOf } from "./rounds.ts";
import type { Term } from "./term.ts";

const MOST_LISTED = 64;
const MOST_LINES = 200;
const LONGEST_RUN = 2_000;
const LONGEST_CHAIN = 24;
/** An untaken branch with more lines keeps only its first. */
const UNTAKEN_LINES = 2;

interface Line extends ExpressionLine {
  readonly runs: Run[];
  readonly opened: EvaluatedExpression[];
}

interface Manner {
  /** It is one name, whose definition comes next. */
  readonly isFollowed?: boolean;
  /** Words after it say what it came to. */
  readonly isValueTold?: boolean;
}

/** Lays terms out as text with values, with the names that the reader has opened. */
export class Presenter {
  /** All that the reader is shown, whole expressions before their parts. */
  readonly shown: Term[] = [];

  constructor(
    private readonly follower: Follower,
    private readonly open: ReadonlySet<string>,
  ) {}

  /** A definition that is only another name is followed by that one's. */
  definitions(all: readonly Definition[], key: string, depth = 0): EvaluatedExpression[] {
    const listed = all.slice(0, MOST_LISTED).flatMap((definition, index) => {
      const { term, path, outcome } = definition;
      // A field's name says whose it is.
      const owner = outcome ? "" : definition.owner;
      const goesOn = all.length === 1 && !path?.length && depth < LONGEST_CHAIN;
      const next = goesOn ? this.follower.definitionsOf(term) : [];
      const isFollowed = next.length > 0;
      const own = this.expression(term, `${key}.${index}`, headOf(definition), owner, {
        isFollowed,
        isValueTold: isFollowed,
      });
      const isHandedOn = !outcome && next.length === 1 && next[0].name === definition.name;
      return [...(isHandedOn ? [] : [own]), ...this.definitions(next, own.key, depth + 1)];
    });
    return withRemark(listed, all.length > MOST_LISTED && `and ${counted(all.length - MOST_LISTED, "more write")}`);
  }

  expression(
    term: Term,
    key: string,
    name: string,
    owner: string,
    { isFollowed, isValueTold }: Manner = {},
  ): EvaluatedExpression {
    this.shown.push(term);
    const { sources } = term.context;
    const span = textSpanOf(term);
    const lines: Line[] = [{ runs: [], opened: [] }];
    const add = (text: string, role: Run["role"]): void =>
      text.split(/\r\n?|\n/).forEach((piece, index) => {
        if (index > 0) lines.push({ runs: [], opened: [] });
        if (piece) lines[lines.length - 1].runs.push({ text: shortened(piece, LONGEST_RUN), role });
      });
    let at = span.start;
    const textUpTo = (end: number): string => toDisplay(sources.textOf({ start: at, end: (at = end) }));
    for (const note of notesOn(term)) {
      const start = note.kind === "value" ? note.span.end : note.span.start;
      if (start < at || note.span.end > span.end) continue;
      add(textUpTo(start), "text");
      const { runs, opened } = lines[lines.length - 1];
      if (note.kind === "value") {
        if (!(isValueTold && note.term === term)) runs.push({ role: "value", ...valueLabel(term, note.value) });
      } else if (note.kind === "untaken") add(folded(textUpTo(note.span.end)), "untaken");
      else if (this.canOpen(note) && !(isFollowed && note.term === term)) {
        const opens = `${key}/${start - span.start}`;
        runs.push({ text: textUpTo(note.span.end), role: "text", opens });
        if (this.open.has(opens)) opened.push(...this.inside(note.term, opens));
      }
    }
    add(textUpTo(span.end), "text");
    const remark = lines.length > MOST_LINES && `and ${counted(lines.length - MOST_LINES, "more line")}`;
    const location = locationOf(sources, span);
    return withRemark([{ key, name, owner, location, lines: dedented(lines.slice(0, MOST_LINES)) }], remark)[0];
  }

  private canOpen({ term }: Note): boolean {
    if (term.form?.variables.length) return Boolean(roundsOf(term)?.length);
    return term.final !== undefined && this.follower.definitionsOf(term).length > 0;
  }

  private inside(term: Term, key: string): EvaluatedExpression[] {
    const rounds = roundsOf(term);
    if (!rounds) return this.definitions(this.follower.definitionsOf(term), key);
    const active = [...rounds.entries()].filter(([, { isIdle }]) => !isIdle);
    const chosen = (active.length > 0 ? active : [...rounds.entries()].slice(0, 1)).slice(0, MOST_LISTED);
    const listed = chosen.map(([index, { body }]) =>
      this.expression(body, `${key}.${index}`, "", `round ${index + 1} of ${rounds.length}`),
    );
    const rest = rounds.length - listed.length;
    const verb = rest === 1 ? "changes" : "change";
    const remark =
      active.length > MOST_LISTED
        ? `and ${counted(rest, "more round")}`
        : `${counted(rest, "other round")} ${verb} nothing`;
    return withRemark(listed, rest > 0 && remark);
  }
}

/** With the `:$name` of a dag's operand. */
export function textSpanOf({ written }: Term): Span {
  return written.item ?? written;
}

/** What stands before the expression: `size =`, `Inst{7-4} =`, `append Uses =` or `i in`. */
function headOf({ name, outcome, path }: Definition): string {
  const write = outcome?.write;
  if (path?.length) return `${name} in`;
  if (outcome && !write) return "unset:";
  if (write?.bits) return `${name}{${bitRanges(write.bits)}} =`;
  return write && write.mode !== "set" ? `${write.mode} ${name} =` : `${name} =`;
}

function withRemark(listed: EvaluatedExpression[], remark: string | false): EvaluatedExpression[] {
  return remark ? listed.with(-1, { ...listed[listed.length - 1], remark }) : listed;
}

function folded(text: string): string {
  const lines = text.split(/\r\n?|\n/);
  return lines.length > UNTAKEN_LINES ? `${lines[0].trimEnd()} … ${lines.length - 1} lines` : text;
}

/** The lines after the first keep their shape, and move to the left. */
function dedented([first, ...rest]: readonly Line[]): Line[] {
  const indentOf = ({ runs }: Line): number => /^\s*/.exec(runs[0].text)?.[0].length ?? 0;
  const filled = rest.filter(({ runs }) => runs.some(({ text }) => text.trim() !== ""));
  const least = Math.min(...filled.map(indentOf));
  const moved = filled.map(({ runs, opened }) => {
    const [start] = runs;
    const indent: Run[] = [{ text: "  ", role: "text" }];
    return { runs: [...indent, { ...start, text: start.text.slice(least) }, ...runs.slice(1)], opened };
  });
  return [first, ...moved];
}
