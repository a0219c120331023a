import { toDisplay } from "../../../context/bytes.ts";
import type { Span } from "../../../context/sources.ts";
import { EntryKind } from "../../history/expression-log.ts";
import type { Reading, ReadPart } from "../../replay/reading.ts";
import { printValue } from "../../print/values.ts";
import { isConcrete, type Value } from "../../values/value.ts";
import { tellFold } from "./fold-steps.ts";
import { tellObstacle } from "./name-steps.ts";
import type { Shown } from "./shown.ts";
import { briefIn, type Setting, type StepNode, type Telling } from "./step-node.ts";
import { oneLine, spanAt } from "./written-text.ts";

/** The parser replaces a stretch of the text by a value, or has to leave it. */
interface Edit {
  readonly span: Span;
  readonly value: Value | undefined;
  readonly telling: Telling;
}

/** From the text as written to the value as parsed. None if the parser rewrote nothing. */
export function readingSteps(setting: Setting, reading: Reading): StepNode[] {
  const edits = reading.parts.flatMap((part) => editsOf({ ...setting, roundNames: undefined }, part));
  const { expression } = reading;
  const textAfter = (count: number, marked?: Span): Shown => splice(setting, expression, edits.slice(0, count), marked);
  const steps = edits.map(({ span, telling }, index): StepNode => ({
    ...telling,
    span,
    before: () => textAfter(index, span),
    after: () => textAfter(index + 1, span),
  }));
  if (steps.length === 0 || isSpelledAs(textAfter(edits.length), reading.value)) return steps;
  return [
    ...steps,
    {
      ...tellRespelling(expression),
      before: () => textAfter(edits.length),
      after: () => [{ value: reading.value, marks: undefined }],
    },
  ];
}

export function tellRespelling(span: Span): Telling {
  return {
    kind: "read",
    title: "the same, as TableGen prints it",
    why: "Only the spelling changes: template arguments get their class's name, # becomes an operator, and so on.",
    span,
    matters: false,
  };
}

/** The expression as written. */
export function asWritten(setting: Setting, expression: Span, marks: true | undefined): Shown {
  return [{ text: textOf(setting, expression), marks }];
}

export function isSpelledAs(shown: Shown, value: Value): boolean {
  const text = shown
    .map((piece) => ("text" in piece ? piece.text : toDisplay(printValue(piece.value, 1 << 16))))
    .join("");
  return text === toDisplay(printValue(value, 4 * text.length));
}

function editsOf(setting: Setting, { entry, parts, value, trace, variable }: ReadPart): Edit[] {
  const edits = parts.flatMap((part) => editsOf(setting, part));
  const add = (result: Value | undefined, telling: Telling): number =>
    edits.push({ span: entry, value: result, telling });
  if (variable) {
    const { kind, name, position, expression } = variable;
    add(value, {
      kind: "defvar",
      title: `${name.text} = ${briefIn(setting, value)}`,
      why: `${name.text} is a ${kind}, whose value takes the place of its name as soon as that is read.`,
      span: entry,
      matters: true,
      links: [{ kind: "source", label: `${kind} ${name.text}`, span: spanAt(position, name.text.length) }],
      input: { name: name.text, owner: kind, value, place: setting.place, span: spanAt(position, name.text.length) },
      nested: () => readingSteps(setting, setting.replay.read(expression)),
    });
  } else if (trace && value.id !== trace.before.id) {
    add(value, tellFold(setting, trace.before, value, trace.fold));
  } else if (trace?.fold) {
    for (const obstacle of trace.fold.obstacles) add(undefined, tellObstacle(setting, trace.before, obstacle));
  } else if (entry.kind === EntryKind.Sliced && isConcrete(value)) {
    add(value, {
      kind: "bits",
      title: `the bits are ${briefIn(setting, value)}`,
      why: "The value is known, so its bits are taken at once.",
      span: entry,
      matters: true,
    });
  }
  return edits;
}

/** Edits come parts before wholes, so one that lies inside a later one no longer shows. */
function splice(setting: Setting, whole: Span, edits: readonly Edit[], marked: Span | undefined): Shown {
  const outermost: Edit[] = [];
  for (const edit of edits) {
    if (edit.value === undefined || edit.span.start < whole.start || edit.span.end > whole.end) continue;
    while (outermost.length > 0 && outermost[outermost.length - 1].span.end > edit.span.start) outermost.pop();
    outermost.push(edit);
  }
  const isMarked = (start: number, end: number): true | undefined =>
    marked && start >= marked.start && end <= marked.end ? true : undefined;
  const shown: Shown[number][] = [];
  let at = whole.start;
  const addTextUpTo = (end: number): void => {
    for (const stop of [marked?.start, marked?.end, end]) {
      if (stop === undefined || stop <= at || stop > end) continue;
      shown.push({ text: textOf(setting, { start: at, end: stop }), marks: isMarked(at, stop) });
      at = stop;
    }
  };
  for (const { span, value } of outermost) {
    addTextUpTo(span.start);
    shown.push({ value: value as Value, marks: isMarked(span.start, (at = span.end)) });
  }
  addTextUpTo(whole.end);
  return shown;
}

function textOf({ replay }: Setting, span: Span): string {
  return toDisplay(oneLine(replay.env.context.sources.textOf(span)));
}
