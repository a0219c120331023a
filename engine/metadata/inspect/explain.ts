import { toDisplay } from "../../context/bytes.ts";
import type { Explainer } from "../../inspect/language.ts";
import { NO_NUMBER } from "../graph/nodes.ts";
import type { NodeId } from "../operand.ts";
import { findRecord, findSlot, recordRef, type RecordRef } from "../../inspect/browse/record-ref.ts";
import { parseSubject } from "../../inspect/browse/subject.ts";
import { plainText } from "../../inspect/browse/value-text.ts";
import type { Database } from "../../inspect/database.ts";
import { locate, type SourceLocation } from "../../inspect/location.ts";
import { columns, page, section } from "../../inspect/report/layout.ts";
import { findNode, locateNode } from "./find-node.ts";
import { metadataModel, type MetadataModel } from "./model.ts";
import { namesModuleRecord } from "./module/records.ts";
import { scopeChain, type Frame } from "./scopes.ts";
import { storyOf, type StoryStep } from "./story.ts";

export interface NodeStory {
  /** As asked for. */
  readonly name: string;
  readonly field: string | undefined;
  /** The node itself, unless it merged. None if it was never defined. */
  readonly survivor: RecordRef | undefined;
  readonly isReachable: boolean;
  readonly value: string;
  readonly frames: readonly Frame[];
  readonly steps: readonly StoryStep[];
  /** All of it, for a terminal or a code review. */
  readonly text: string;
}

export function nodeStory(database: Database, args: { name: string; field?: string }): NodeStory {
  const model = metadataModel(database);
  const { graph, survey } = model.context;
  const node = findNode(model, args.name);
  const survivor = graph.nodes.survivorOf(node);
  const isDefined = graph.nodes.isLive(survivor);
  const field = isDefined ? args.field : undefined;
  const steps = storyOf(
    database,
    node,
    field === undefined ? undefined : findSlot(model, model.recordOf(survivor), field),
  );
  const story = {
    name: survey.nameOf(node),
    field,
    survivor: isDefined ? recordRef(model, model.recordOf(survivor)) : undefined,
    isReachable: survey.isReachable(survivor),
    value: steps[steps.length - 1].after,
    frames: scopeChain(model, survivor),
    steps,
  };
  return { ...story, text: storyText(story) };
}

/** For `tdscope explain FILE '!42'` or `'!42.scope'`: the text, and the object for `--json`. */
export function explainNode(database: Database, subject: string): { text: string; json: object } {
  const [, name, field] = /^([^.]*)(?:\.(.*))?$/s.exec(subject) ?? [];
  const model = metadataModel(database);
  const story = nodeStory(database, { name, field });
  const node = findNode(model, name);
  const kind = model.context.graph.nodes.number[node] === NO_NUMBER ? "inline" : "def";
  const json = {
    record: story.name,
    field: story.field ?? null,
    value: story.value,
    survivor: story.survivor?.name ?? null,
    reachable: story.isReachable,
    origin: [{ kind, name: story.name, ...placeOf(locateNode(model, node)) }],
    writes: story.survivor ? writesOf(model, node, story.field) : [],
    steps: story.steps.map(stepJson),
    frames: story.frames.map((frame) => ({
      node: frame.node.name,
      position: frame.position ?? null,
      scopes: frame.scopes.map((scope) => scope.name),
    })),
  };
  return { text: story.text, json };
}

/** A merged node's own text loses to its survivor's, which under the ODR rule may differ. */
function writesOf(model: MetadataModel, node: NodeId, field: string | undefined): object[] {
  const { sources, graph } = model.context;
  const survivor = graph.nodes.survivorOf(node);
  return [...new Set([survivor, node])].map((writer) => {
    const start = graph.nodes.start[writer];
    const text = sources.textOf({ start, end: graph.nodes.end[writer] });
    const span = field === undefined || graph.nodes.kindOf(writer).list ? [0, text.length] : spanOfField(text, field);
    return {
      kind: span ? "definition" : "default",
      ...placeOf(locate(sources, start + (span?.[0] ?? 0))),
      text: span ? toDisplay(text.slice(...span)).trim() : "",
      wins: writer === survivor,
      bits: null,
    };
  });
}

/** Where a definition has `field: value`, other than in a string or an inline node. */
function spanOfField(text: string, field: string): [number, number] | undefined {
  let depth = 0;
  let start: number | undefined;
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|;.*|\w+:?|[(){}[\]<>,]/g)) {
    if (depth === 1 && start !== undefined && (token === "," || token === ")")) return [start, index];
    if (depth === 1 && token === `${field}:`) start = index;
    if ("({[<".includes(token)) depth++;
    else if (")}]>".includes(token)) depth--;
  }
  return undefined;
}

function placeOf(location: SourceLocation | undefined): { file: string | null; line: number | null } {
  return { file: location?.file ?? null, line: location?.line ?? null };
}

export function explainOperand(database: Database, operand: string): ReturnType<Explainer> {
  const { text, json } = (namesModuleRecord(operand) ? explainModuleRecord : explainNode)(database, operand);
  return { text: () => text, json: () => json };
}

/** Nothing happens to a function or an instruction after it is read, so it has fields and no steps. */
function explainModuleRecord({ model, context }: Database, operand: string): { text: string; json: object } {
  const { record: key, field } = parseSubject(model, operand);
  const record = findRecord(model, key);
  const values = model.valuesOf(record).map((value) => model.print(value));
  const fields = model.fieldsOf(record).map(({ name }, slot) => ({ name, slot, text: values[slot] }));
  const value = fields.find(({ name }) => name === field)?.text ?? model.labelOf(record);
  const place = placeOf(locate(context.sources, model.positionOf(record)));
  const shown = fields.filter(({ slot }) => field === undefined && !model.hasDefault(record, slot));
  const head = `${key.name}${field === undefined ? "" : `.${field}`} = ${value}`;
  const text = page([
    head,
    `  line ${place.line}`,
    ...section("Fields", columns(shown.map(({ name, text }) => [name, text]))),
  ]);
  const origin = [{ kind: "def", name: key.name, ...place }];
  return { text, json: { record: key.name, field: field ?? null, value, origin, writes: [], steps: [] } };
}

function stepJson({ kind, why, location, before, after, steps }: StoryStep): object {
  return { kind, ...placeOf(location), why: plainText(why), before, after, steps: steps.map(stepJson) };
}

function storyText({ name, field, survivor, isReachable, value, frames, steps }: Omit<NodeStory, "text">): string {
  const lines = [`${field === undefined ? name : `${name}.${field}`} = ${value}`];
  if (survivor && survivor.name !== name) lines.push(`  merged into ${survivor.name}`);
  if (survivor && !isReachable)
    lines.push("  unreachable: no named metadata, global, function or instruction leads to it");
  if (field === undefined && frames.length > 0) lines.push("", "Scope");
  for (const [index, { node, position, scopes }] of field === undefined ? frames.entries() : []) {
    if (position !== undefined) lines.push(`  ${index === 0 ? "at" : "inlined at"} ${position} (${node.name})`);
    lines.push(...scopes.map((scope) => `    in ${scope.name} ${scope.label}`));
  }
  lines.push("", "Steps");
  const write = (step: StoryStep, number: string, indent: string): void => {
    lines.push(`${indent}${number} ${step.kind}, line ${step.location?.line}: ${plainText(step.why)}`);
    if (step.after !== step.before) lines.push(`${indent}    ${step.after}`);
    step.steps.forEach((inner, index) => write(inner, `${number}.${index + 1}`, `${indent}  `));
  };
  steps.forEach((step, index) => write(step, String(index + 1), "  "));
  return `${lines.join("\n")}\n`;
}
