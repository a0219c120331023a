import type { Severity } from "../../../context/diagnostics.ts";
import { findRecord, recordRef, type RecordRef } from "../../../inspect/browse/record-ref.ts";
import { valueText, type ValueText } from "../../../inspect/browse/value-text.ts";
import { locate, type SourceLocation } from "../../../inspect/location.ts";
import type { RecordModel } from "../../../inspect/model.ts";
import type { Calculated } from "./calculate.ts";

/** Of a value in the console, and of each field of an instance there. */
const VALUE_LENGTH = 3_000;
const FIELD_LENGTH = 400;

export interface ExpressionAnswer {
  /** None after an error. */
  readonly result?: {
    readonly type: string;
    readonly text: ValueText;
    /** For a list. */
    readonly count?: number;
  };
  readonly problems: readonly ExpressionProblem[];
  /** The names of the instances that only this expression made, and that have no page. */
  readonly added: readonly string[];
  readonly hasSteps: boolean;
  /** It ended at a limit, and would take as long again. */
  readonly hasRunAway: boolean;
}

export interface ExpressionProblem {
  readonly severity: Severity;
  readonly text: string;
  readonly location?: SourceLocation;
  readonly notes: readonly { readonly text: string; readonly location?: SourceLocation }[];
}

export interface InstanceAnswer {
  readonly record: RecordRef;
  readonly fields: readonly { readonly name: string; readonly type: string; readonly text: ValueText }[];
}

export function describeCalculation(calculated: Calculated): ExpressionAnswer {
  const { database, value, evaluation, diagnostics } = calculated;
  const { model, context } = database;
  const shape = value && model.shapeOf(value);
  const { expression, hasRunAway } = evaluation;
  return {
    result: value && {
      type: value.type.text,
      text: valueText(model, value, VALUE_LENGTH),
      count: shape?.kind === "list" ? shape.items.length : undefined,
    },
    problems: diagnostics.map(({ severity, text, position, notes }) => ({
      severity,
      text,
      location: locate(context.sources, position),
      notes: notes.map((note) => ({ text: note.text, location: locate(context.sources, note.position) })),
    })),
    added: hasRunAway ? [] : evaluation.context.defs.map((def) => model.nameOf(def)),
    hasRunAway,
    hasSteps: !hasRunAway && expression !== undefined && expression.endEntry > expression.firstEntry,
  };
}

export function describeInstance(model: RecordModel, name: string): InstanceAnswer {
  const record = findRecord(model, { kind: "def", name });
  const values = model.valuesOf(record);
  return {
    record: recordRef(model, record),
    fields: model
      .fieldsOf(record)
      .map(({ name, type }, slot) => ({ name, type, text: valueText(model, values[slot], FIELD_LENGTH) })),
  };
}
