import { recordSummary } from "../../../inspect/browse/record-page.ts";
import { findRecord, findSlot, type RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import type { StepLink } from "../explain/answers.ts";
import { fieldInputs } from "../explain/inputs.ts";
import { recordOrigin } from "../explain/origin.ts";
import { textOf } from "../explain/shown.ts";
import { fieldWrites } from "../explain/writes.ts";
import type { SourceLocation } from "../../../inspect/location.ts";
import { stepTree, type StepChoice, type ReportedStep } from "./step-tree.ts";
import type { Subject } from "../../../inspect/browse/subject.ts";

const ROOM = 4_000_000;

interface Line {
  readonly file: string;
  readonly line: number;
}

export interface WriteJson extends Line {
  readonly kind: string;
  readonly text: string;
  readonly wins: boolean;
  readonly bits: readonly number[] | null;
  readonly winningBits: readonly number[] | null;
  readonly value?: string;
  readonly where: string;
  readonly rule: string;
  readonly through: readonly (Line & { readonly name: string })[];
}

export interface StepJson extends Line {
  readonly kind: string;
  readonly number: string;
  readonly title: string;
  readonly why: string;
  readonly before: string;
  readonly after: string;
  readonly links: readonly (Partial<Line> & { label: string; record?: string; field?: string })[];
  readonly steps: readonly StepJson[];
  readonly omittedSteps?: number;
}

/** One object of `tdscope explain --json`. */
export interface ExplanationJson {
  readonly record: string;
  readonly field: string | null;
  readonly value: string | null;
  /** The error that cut the record short. */
  readonly notMade?: Partial<Line> & { readonly message: string };
  readonly origin: readonly (Line & { readonly kind: string; readonly name: string; readonly multiclass?: string })[];
  readonly namePieces: readonly (Line & { readonly text: string })[];
  readonly writes: readonly WriteJson[];
  readonly steps: readonly StepJson[];
  /** For a field. */
  readonly inputs?: readonly (Line & {
    readonly name: string;
    readonly owner: string;
    readonly value: string;
    readonly final: string;
  })[];
  readonly inputsCut?: true;
  /** For a whole record. */
  readonly fields?: readonly {
    readonly field: string;
    readonly value: string;
    readonly writes: readonly WriteJson[];
  }[];
}

export function explanationJson(
  database: Database,
  { record, field }: Subject,
  choice: Pick<StepChoice, "step" | "depth"> = {},
): ExplanationJson {
  const { model } = database;
  const found = findRecord(model, record);
  const valueOf = (name: string): string => model.print(model.valuesOf(found)[findSlot(model, found, name)]);
  const { entries, namePieces } = recordOrigin(database, record);
  const { notMade } = recordSummary(database, record);
  const head = {
    record: record.name,
    field: field ?? null,
    value: field === undefined ? null : valueOf(field),
    ...(notMade && { notMade: { message: notMade.text, ...(notMade.location && lineOf(notMade.location)) } }),
    origin: entries.map(({ kind, name, location, multiclass }) => ({
      kind,
      name,
      ...lineOf(location),
      ...(multiclass && { multiclass: multiclass.name }),
    })),
    namePieces: namePieces.map(({ text, location }) => ({ text, ...lineOf(location) })),
  };
  if (field === undefined) {
    const fields = model
      .fieldsOf(found)
      .map(({ name }) => ({ field: name, value: valueOf(name), writes: writesJson(database, record, name) }));
    return { ...head, writes: [], steps: [], fields };
  }
  const steps = stepTree(database, record, field, { ...choice, all: true, spelling: "exact", room: ROOM });
  const { inputs: used, isCut } = fieldInputs(database, record, field, true);
  const inputs = used.map(({ name, owner, value, final, location }) => ({
    name,
    owner,
    value,
    final,
    ...lineOf(location),
  }));
  return {
    ...head,
    writes: writesJson(database, record, field),
    inputs,
    ...(isCut && { inputsCut: true }),
    steps: steps.map(stepJson),
  };
}

export function lineOf({ file, line }: SourceLocation): Line {
  return { file, line };
}

function writesJson(database: Database, record: RecordKey, field: string): WriteJson[] {
  return fieldWrites(database, record, field).map((write) => ({
    kind: write.kind,
    ...lineOf(write.location),
    text: write.text,
    wins: write.wins,
    bits: write.bits ?? null,
    winningBits: write.winningBits ?? null,
    ...(write.value !== undefined && { value: write.value }),
    where: write.where,
    rule: write.rule,
    through: write.through.map(({ parent, location }) => ({ name: parent.name, ...lineOf(location) })),
  }));
}

export function stepJson({ number, step, nested, omitted }: ReportedStep): StepJson {
  return {
    kind: step.kind,
    number,
    ...lineOf(step.location),
    title: step.title,
    why: step.why,
    before: textOf(step.before),
    after: textOf(step.after),
    links: step.links.map(linkJson),
    steps: nested.map(stepJson),
    ...(omitted > 0 && { omittedSteps: omitted }),
  };
}

function linkJson(link: StepLink): StepJson["links"][number] {
  if (link.kind === "source") return { label: link.label, ...lineOf(link.location) };
  return { label: link.label, record: link.record.name, ...(link.kind === "field" && { field: link.field }) };
}
