import { toDisplay } from "../../../context/bytes.ts";
import type { Diagnostic } from "../../../context/diagnostics.ts";
import type { Sources } from "../../../context/sources.ts";
import { EventKind } from "../../history/events.ts";
import type { Stage, Story } from "../../replay/traced-replay.ts";
import type { Trace } from "../../replay/tracer.ts";
import type { Layout } from "../../records/layout.ts";
import { Kind, type Value } from "../../values/value.ts";
import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import { QuestionError } from "../../../inspect/question.ts";
import type { Snapshot, Timeline, TimelineEvent } from "./answers.ts";
import { describeEvent } from "./describe-event.ts";
import { explainerOf, type Explainer } from "./explainer.ts";
import { differences, textOf } from "./shown.ts";
import { locationOf, spanAt } from "./written-text.ts";

export function recordTimeline(database: Database, key: RecordKey): Timeline {
  const explainer = explainerOf(database);
  return explainer.withStory(explainer.record(key), (story) => timelineOf(explainer, story));
}

export function recordSnapshot(database: Database, key: RecordKey, event: number): Snapshot {
  const explainer = explainerOf(database);
  return explainer.withStory(explainer.record(key), (story) => snapshotOf(explainer, key, story, event));
}

/** A declaration and its initializer are one event to a reader. */
function shownStages({ stages }: Story): Stage[] {
  return stages.filter(({ event }, index) => {
    const next = stages[index + 1]?.event;
    return !(
      event.kind === EventKind.Declare &&
      next?.kind === EventKind.Assign &&
      next.subject.place === "declaration"
    );
  });
}

function timelineOf(explainer: Explainer, story: Story): Timeline {
  const { sources } = explainer.context;
  const stages = shownStages(story);
  const values: Value[] = [];
  const events = stages.map(({ event, written, error }): TimelineEvent => {
    const { span, ...description } = describeEvent(explainer.context, story.record, event);
    const changeCount = [...written].filter(([slot, value]) => differences(values[slot], value)).length;
    for (const [slot, value] of written) values[slot] = value;
    const isInheriting = event.kind === EventKind.Inherit || event.kind === EventKind.Instantiate;
    return {
      ...description,
      location: locationOf(sources, span),
      changeCount,
      ...(isInheriting && { parent: explainer.ref(event.subject.arguments.target) }),
      ...(error !== undefined && { error }),
    };
  });
  if (story.interruption) events.push(interruptionEvent(sources, story.interruption));
  const last = stages.at(-1);
  return { events, finalPass: last?.event.kind === EventKind.Finish ? finalPassOf(last) : [] };
}

function interruptionEvent(sources: Sources, { text, position }: Diagnostic): TimelineEvent {
  return {
    kind: "error",
    title: "the rest of the record",
    why: "Whatever follows this place was not done to the record.",
    location: locationOf(sources, spanAt(position)),
    changeCount: 0,
    error: text,
  };
}

/** A field that another needs is done inside that one's turn, and so comes before it. */
function finalPassOf({ traces, layout }: Stage): Timeline["finalPass"] {
  const order: Timeline["finalPass"][number][] = [];
  const started = new Set<number>();
  const visit = (slot: number): void => {
    const trace = traces.get(slot);
    if (trace === undefined || started.has(slot)) return;
    started.add(slot);
    const needs = [...fieldsRead(trace, layout, new Set(), new Set())];
    needs.forEach(visit);
    const nameAt = (index: number): string => layout.field(index).name.text;
    order.push({ field: nameAt(slot), needs: needs.map(nameAt), changed: trace.after?.id !== trace.before.id });
  };
  for (const slot of traces.keys()) if (slot >= 0) visit(slot);
  return order;
}

function fieldsRead(trace: Trace, layout: Layout, slots: Set<number>, seen: Set<Trace>): Set<number> {
  for (const part of trace.parts) {
    if (seen.has(part)) continue;
    seen.add(part);
    if (part.before.kind !== Kind.Variable) fieldsRead(part, layout, slots, seen);
    else if (part.weight > 0 && layout.slotOf(part.before.data) >= 0) slots.add(layout.slotOf(part.before.data));
  }
  return slots;
}

function valuesAfter(stages: readonly Stage[]): Value[] {
  const values: Value[] = [];
  for (const { written } of stages) for (const [slot, value] of written) values[slot] = value;
  return values;
}

function snapshotOf(explainer: Explainer, key: RecordKey, story: Story, index: number): Snapshot {
  const stages = shownStages(story);
  // An interruption leaves the record as it was.
  if (story.interruption) stages.push(stages[stages.length - 1]);
  if (index >= stages.length) throw new QuestionError(`the record has only ${stages.length} events`);
  const { name, layout } = stages[index];
  const [earlier, values] = [valuesAfter(stages.slice(0, index)), valuesAfter(stages.slice(0, index + 1))];
  const fields = values.map((value, slot): Snapshot["fields"][number] => {
    const declaration = layout.field(slot);
    const old = earlier.at(slot);
    const marks = old && differences(old, value);
    const address = { key, field: declaration.name.text, step: [] };
    return {
      name: declaration.name.text,
      type: declaration.type.text,
      value: explainer.text([{ value, marks }], address),
      change: old === undefined ? "added" : marks ? "changed" : "none",
      ...(old && marks && { before: explainer.text([{ value: old, marks }], address) }),
    };
  });
  const shownName =
    name.kind === Kind.String ? toDisplay(name.data) : textOf(explainer.text([{ value: name, marks: undefined }]));
  return { name: shownName, fields };
}
