import type { Diagnostic } from "../../../context/diagnostics.ts";
import type { Span } from "../../../context/sources.ts";
import { counted } from "../../../inspect/report/layout.ts";
import { MANY_WRITES } from "../../replay/buried-writes.ts";
import type { Binding } from "../../replay/event-bindings.ts";
import { EventKind, type AssignEvent } from "../../history/events.ts";
import { routeThrough, type Route } from "../../history/writes.ts";
import type { Stage, Story, TracedReplay } from "../../replay/traced-replay.ts";
import { printValue } from "../../print/values.ts";
import type { TableRecord } from "../../records/record.ts";
import type { Name } from "../../values/names.ts";
import { isConcrete, type Value } from "../../values/value.ts";
import { describeEvent } from "./describe-event.ts";
import { asWritten, isSpelledAs, readingSteps, tellRespelling } from "./reading-steps.ts";
import { rewriteSteps } from "./rewrite-steps.ts";
import { differences, type Marks, type Shown } from "./shown.ts";
import {
  isWorthShowing,
  type HistoryPlace,
  type Pass,
  type Setting,
  type StepNode,
  type Telling,
} from "./step-node.ts";
import { spanAt } from "./written-text.ts";

/** Everything that happened to a field, in order. The steps of a parent class stand where the record inherits it. */
export function fieldSteps(replay: TracedReplay, record: TableRecord, field: Name): StepNode[] {
  const teller = new FieldTeller(replay, record, field);
  const story = replay.storyOf(record);
  teller.tell(story);
  if (story.interruption) teller.tellInterruption(story.interruption);
  return teller.steps.map((step, index) => (index < teller.firstKept ? overridden(step) : step));
}

/** How a value that is thrown away was read and converted is of no interest. */
function overridden(step: StepNode): StepNode {
  return { ...step, isOverridden: true, matters: step.matters && step.kind !== "read" && step.kind !== "cast" };
}

class FieldTeller {
  readonly steps: StepNode[] = [];
  /** The steps before this one are of writes that a later one replaced whole. */
  firstKept = 0;

  constructor(
    private readonly replay: TracedReplay,
    private readonly record: TableRecord,
    private readonly field: Name,
    private readonly passes: Pass[] = [],
    private current: Value | undefined = undefined,
  ) {}

  tell({ record, stages }: Story, route?: Route): void {
    let value: Value | undefined;
    let buried: Stage[] = [];
    stages.forEach((stage, index) => {
      const { event } = stage;
      const slot = stage.layout.slotOf(this.field);
      if (slot < 0) return;
      value = stage.written.get(slot) ?? (value as Value);
      const isOwnWrite = event.kind === EventKind.Assign && event.subject.field === this.field;
      if (isOwnWrite && stage.isBuried && stage.error === undefined) return void buried.push(stage);
      if (buried.length > 0 && (isOwnWrite || stage.error !== undefined)) {
        this.tellBuried(record, buried, route);
        buried = [];
      }
      const describe = (): Telling => {
        const { kind, ...rest } = describeEvent(this.replay.env.context, record, event);
        return { ...rest, kind: kind as Telling["kind"], matters: true };
      };
      const count = this.steps.length;
      if (event.kind === EventKind.Declare) {
        const next = stages[index + 1]?.event;
        const hasValue = next?.kind === EventKind.Assign && next.subject.place === "declaration";
        if (event.subject.name === this.field && !hasValue) this.move(this.replacing(describe()), value);
      } else if (event.kind === EventKind.Assign) {
        if (isOwnWrite) this.tellWrite(event, route, describe(), stage.error === undefined ? value : undefined);
      } else if (event.kind !== EventKind.Begin) {
        this.tellPass(stage, route, slot, value, describe());
      }
      if (stage.error !== undefined)
        this.tellError(stage, describe().span, this.steps.length > count && event.kind === EventKind.Assign, slot);
    });
  }

  tellInterruption({ text, position }: Diagnostic): void {
    this.tellStop("it failed here", text, spanAt(position));
  }

  /** One step for many writes, which opens into them or into smaller groups. */
  private tellBuried(record: TableRecord, stages: readonly Stage[], route: Route | undefined): void {
    const { replay, field, current } = this;
    const passes = [...this.passes];
    const describe = ({ event }: Stage): Telling =>
      ({ ...describeEvent(replay.env.context, record, event), matters: true }) as Telling;
    const storedBy = ({ written, layout }: Stage): Value => written.get(layout.slotOf(field)) as Value;
    const nested = (): StepNode[] => {
      const inner = new FieldTeller(replay, this.record, field, passes, current);
      if (stages.length <= MANY_WRITES)
        for (const stage of stages)
          inner.tellWrite(stage.event as AssignEvent, route, describe(stage), storedBy(stage));
      else
        for (let start = 0; start < stages.length; start += MANY_WRITES)
          inner.tellBuried(record, stages.slice(start, start + MANY_WRITES), route);
      return inner.steps.map(overridden);
    };
    const before = this.shownNow(true);
    this.current = storedBy(stages[stages.length - 1]);
    const after = this.shownNow(true);
    this.steps.push({
      kind: "group",
      title: `${counted(stages.length, "write")} of ${field.text}`,
      why: "A later write replaces them all.",
      span: describe(stages[0]).span,
      matters: true,
      isBulky: true,
      nested,
      before: () => before,
      after: () => after,
    });
  }

  private tellWrite(event: AssignEvent, route: Route | undefined, telling: Telling, stored: Value | undefined): void {
    const { expression, bits, mode } = event.subject;
    const setting = this.settingFor(expression, [], { event, route });
    const reading = this.replay.read(expression);
    const parsed = reading.value;
    const folds = readingSteps(setting, reading);
    // The rest of the old value stays in sight, so the reading of the new part goes inside the step.
    if (bits || mode !== "set") {
      const slice = bits && new Map(bits.map((bit): [number, Marks] => [bit, true]));
      return this.move({ ...telling, nested: () => folds }, stored ?? (this.current as Value), slice);
    }
    const text = asWritten(setting, expression, true);
    const before = this.shownNow(true);
    const replacing = this.replacing(telling);
    this.steps.push({ ...replacing, before: () => before, after: () => text });
    this.current = parsed;
    if (folds.length > 0 || !isSpelledAs(text, parsed)) {
      const why = "As it reads, the parser puts in the values of defvars, and folds what it can.";
      const read: Telling =
        folds.length === 0
          ? tellRespelling(expression)
          : { kind: "read", title: "while parsing", why, span: expression, matters: true, nested: () => folds };
      this.steps.push({ ...read, before: () => text, after: () => [{ value: parsed, marks: true }] });
    }
    if (stored) this.castTo(stored, expression);
  }

  private tellPass(stage: Stage, route: Route | undefined, slot: number, stored: Value, telling: Telling): void {
    const { event, bindings } = stage;
    const trace = stage.traces.get(slot);
    let { links } = telling;
    if (event.kind === EventKind.Inherit || event.kind === EventKind.Instantiate) {
      const { target } = event.subject.arguments;
      const parent = this.replay.storyOf(target, event.subject.history);
      if (parent.state.layout.slotOf(this.field) >= 0) this.tell(parent, routeThrough(event, route));
      else if (!trace?.weight) return;
      this.castTo(trace?.before ?? stored, telling.span);
      links = [{ kind: "record", label: `Open the class ${target.label}`, record: target }];
    }
    const setting = this.settingFor(telling.span, bindings, { event, route });
    this.passes.push({ bindings, before: trace?.before });
    const resolution = trace?.parts.at(0);
    const nested = (): StepNode[] => {
      if (resolution === undefined) return [];
      const cast =
        resolution.after &&
        trace?.after &&
        castStep(resolution.after, stored, this.replay.values.spanOf(resolution.before) ?? telling.span);
      return [...rewriteSteps(setting, resolution), ...(cast ? [cast] : [])];
    };
    const result = trace && !trace.after ? partialResult(nested()) : undefined;
    const matters = trace !== undefined && isWorthShowing(trace);
    if (result === undefined) return this.move({ ...telling, links, nested, matters }, stored);
    const before = this.shownNow(undefined);
    this.steps.push({ ...telling, links, nested, matters, before: () => before, after: () => result });
  }

  private tellError({ error = "", traces }: Stage, span: Span, isOwnWrite: boolean, slot: number): void {
    const isHere = isOwnWrite || (traces.has(slot) && traces.get(slot)?.after === undefined);
    this.tellStop(isHere ? "it failed here" : "it failed in another part of the record", error, span);
  }

  private tellStop(title: string, error: string, span: Span): void {
    const last = this.steps.at(-1)?.after ?? ((): Shown => []);
    const why = `${error.charAt(0).toUpperCase()}${error.slice(1)}.`;
    this.steps.push({ kind: "error", title, why, span, matters: true, before: last, after: last });
  }

  private castTo(stored: Value, span: Span): void {
    const step = this.current && castStep(this.current, stored, span);
    if (step) this.steps.push(step);
    this.current = stored;
  }

  /** For the write that is told next, which leaves nothing of the value so far. */
  private replacing(telling: Telling): Telling {
    this.firstKept = this.steps.length;
    if (telling.kind !== "declare" || this.current === undefined) return telling;
    return { ...telling, why: `${telling.why} That replaces the value so far.` };
  }

  private move(telling: Telling, value: Value, written?: Marks): void {
    const old = this.current;
    const marks = (): Marks => written ?? differences(old, value);
    this.steps.push({
      ...telling,
      before: () => (old ? [{ value: old, marks: marks() }] : []),
      after: () => [{ value, marks: marks() }],
    });
    this.current = value;
  }

  private shownNow(marks: true | undefined): Shown {
    return this.current ? [{ value: this.current, marks }] : [];
  }

  private settingFor(span: Span, bindings: readonly Binding[], place: HistoryPlace): Setting {
    const { replay, record, passes } = this;
    return { replay, record, span, bindings, passes, passIndex: passes.length, place };
  }
}

/** How far a pass got before it failed. */
function partialResult(steps: readonly StepNode[]): Shown | undefined {
  return steps.at(-1)?.after();
}

const COMPARED_BYTES = 1 << 16;

/** None where the cast does not show. */
function castStep(value: Value, stored: Value, span: Span): StepNode | undefined {
  if (value.id === stored.id || printValue(value, COMPARED_BYTES) === printValue(stored, COMPARED_BYTES))
    return undefined;
  const { text } = stored.type;
  const why = `The field has type ${text}, so the value ${isConcrete(stored) ? "is converted" : "is wrapped until it can be converted"}.`;
  return {
    kind: "cast",
    title: `to ${text}`,
    why,
    span,
    matters: true,
    before: () => [{ value, marks: true }],
    after: () => [{ value: stored, marks: true }],
  };
}
