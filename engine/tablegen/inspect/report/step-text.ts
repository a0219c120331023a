import type { Database } from "../../../inspect/database.ts";
import type { MarkedText, Segment, Step, StepKind } from "../explain/answers.ts";
import { textOf } from "../explain/shown.ts";
import { clipped, counted } from "../../../inspect/report/layout.ts";
import { placeText } from "../../../inspect/report/places.ts";
import type { ReportedStep } from "./step-tree.ts";

const VALUE_LENGTH = 400;
/** Kinds whose title is `name = value`, unless it is cut short or joins to what was there. */
const TOLD_BY_TITLE: readonly StepKind[] = ["declare", "let", "argument", "name", "variable", "field", "defvar"];

/** A reason or a link is given once. Inside a step, values are cut down to the rewritten part, unless `all`. */
export function stepLines(database: Database, steps: readonly ReportedStep[], all: boolean): string[] {
  const lines: string[] = [];
  const said = new Set<string>();
  const isNew = (line: string): boolean => all || (!said.has(line) && Boolean(said.add(line)));
  const write = ({ number, step, nested, omitted }: ReportedStep, indent: string): void => {
    const place = placeText(database, step.location);
    const title = clipped(step.title, Infinity);
    lines.push(`${indent}${number} ${step.kind}: ${title}  (${place}${step.isOverridden ? "; overridden later" : ""})`);
    const links = step.links.flatMap((link) =>
      link.kind === "source" ? [`${clipped(link.label, Infinity)}  (${placeText(database, link.location)})`] : [],
    );
    const details = [...[step.why].filter(isNew), ...valueLines(step, all, indent !== ""), ...links.filter(isNew)];
    lines.push(...details.map((line) => `${indent}    ${line}`));
    for (const inner of nested) write(inner, `${indent}    `);
    if (omitted > 0 && !step.isOverridden)
      lines.push(`${indent}    ${counted(omitted, "more step")} inside: see --step ${number}`);
  };
  for (const step of steps) write(step, "");
  return lines;
}

function valueLines({ kind, title, ...step }: Step, all: boolean, isNested: boolean): string[] {
  const isCut = isNested && !all && [step.before, step.after].every((text) => text.some(isChanged));
  const shown = (text: MarkedText): string =>
    clipped(textOf(isCut ? rewrittenPart(text) : text), all ? Infinity : VALUE_LENGTH);
  const [before, after] = [shown(step.before), shown(step.after)];
  if (before === after) return all && after !== "" ? [`stays   ${after}`] : [];
  const titleSaysIt = TOLD_BY_TITLE.includes(kind) && !/^(append|prepend) \w|…$/.test(title);
  if (titleSaysIt && !all) return [];
  return before === "" ? [`after   ${after}`] : [`before  ${before}`, `after   ${after}`];
}

function rewrittenPart(text: MarkedText): MarkedText {
  const end = text.findLastIndex(isChanged) + 1;
  return text.slice(text.findIndex(isChanged), text[end]?.role === "elided" ? end + 1 : end);
}

function isChanged({ role }: Segment): boolean {
  return role === "changed";
}
