// The names that can be typed next, in the console and in an editor.
import type { ByteString } from "../../context/bytes.ts";
import type { TableGenContext } from "../context.ts";
import { OPERATORS } from "../operators/index.ts";
import { nameOf, quoteValue } from "../print/values.ts";
import type { FieldDeclaration } from "../records/layout.ts";
import { RecordKind, type Parameter, type TableRecord, type Template } from "../records/record.ts";

const DEFAULT_LENGTH = 20;
const TYPES = ["bit", "bits<", "dag", "int", "list<", "string"];
const NEED_A_TYPE = ["!cast", "!isa", "!exists", "!instances", "!getdagarg"];

export type CandidateKind = "keyword" | "operator" | "type" | "class" | "multiclass" | "def" | "field" | "variable";

/** There can be a hundred thousand, so the detail is only made for those that are shown. */
export interface Candidate {
  readonly name: ByteString;
  readonly kind: CandidateKind;
  readonly suffix?: string;
  /** The class or def that it names. */
  readonly record?: TableRecord;
  detail(): string;
}

export interface Ranked {
  readonly name: string;
  /** With its suffix, unless that stands there already. */
  readonly text: string;
  readonly kind: CandidateKind;
  readonly detail: string;
}

export function* operators(): Generator<Candidate> {
  for (const { name, does } of OPERATORS.values())
    yield { name, kind: "operator", suffix: NEED_A_TYPE.includes(name) ? "<" : "(", detail: () => does };
}

export function* types({ classes, namespace }: TableGenContext): Generator<Candidate> {
  for (const name of TYPES) yield { name, kind: "type", detail: () => "type" };
  for (const [{ text }, { type }] of namespace.aliases) yield { name: text, kind: "type", detail: () => type.text };
  for (const [name, record] of classes) yield { name, kind: "class", record, detail: () => "class" };
}

export function* globalValues(context: TableGenContext, defs: readonly TableRecord[]): Generator<Candidate> {
  for (const [{ text }, { kind, expression }] of context.globals)
    yield { name: text, kind: "variable", detail: () => `${kind}, ${expression.value.type.text}` };
  for (const record of context.classes.values())
    yield { name: record.label, kind: "class", record, suffix: "<", detail: () => `class ${parametersOf(record)}` };
  yield* namedDefs(context, defs);
}

export function* namedDefs(context: TableGenContext, defs: readonly TableRecord[]): Generator<Candidate> {
  for (const record of defs) {
    if (record.kind === RecordKind.AnonymousDef || context.stopIn(record)) continue;
    const detail = (): string => ["def", record.lineage.parents.at(0)?.label].filter(Boolean).join(" : ");
    yield { name: nameOf(record), kind: "def", record, detail };
  }
}

export function fieldCandidate({ name, type }: FieldDeclaration): Candidate {
  return { name: name.text, kind: "field", detail: () => type.text };
}

export function parametersOf({ parameters }: Template): string {
  return `<${parameters.map(parameterText).join(", ")}>`;
}

export function parameterText({ name, variable, defaultValue, defaultExpression }: Parameter): string {
  const text = `${variable.type.text} ${name.text}`;
  return defaultExpression ? `${text} = ${quoteValue(defaultValue, DEFAULT_LENGTH)}` : text;
}

/**
 * The name itself, then those that start as typed, then those that do in any case, and then those that hold it.
 * @param next The character after the name that is being typed.
 */
export function ranked(candidates: Iterable<Candidate>, typed: string, next: string, most: number): Ranked[] {
  if (/^\d+$/.test(typed)) return [];
  const lower = typed.toLowerCase();
  const inner = lower.replace("!", "");
  const ranks = [0, 1, 2, 3].map(() => new Map<string, Candidate>());
  for (const candidate of candidates) {
    const { name, suffix = "" } = candidate;
    const folded = name.toLowerCase();
    if (!folded.includes(inner) || !/^!?\w+<?$/.test(name)) continue;
    const rank = ranks[name === typed ? 0 : name.startsWith(typed) ? 1 : folded.startsWith(lower) ? 2 : 3];
    const text = suffix === next ? name : name + suffix;
    if (rank.size < most && !rank.has(text)) rank.set(text, candidate);
  }
  return ranks
    .flatMap((rank) => [...rank])
    .slice(0, most)
    .map(([text, { name, kind, detail }]) => ({ name, text, kind, detail: detail() }));
}
