import type { Diagnostic as EngineDiagnostic } from "../context/diagnostics.ts";
import type { Sources } from "../context/sources.ts";
import { parseRecord } from "../inspect/browse/subject.ts";
import type { Database } from "../inspect/database.ts";
import type { Calculator } from "../inspect/language.ts";
import { locate } from "../inspect/location.ts";
import { QuestionError } from "../inspect/question.ts";
import { describeRecord, describeValue } from "./records.ts";
import type { Diagnostic, EvaluateOptions, Evaluation, Step } from "./types.ts";

export function evaluate(
  calculate: Calculator | undefined,
  database: Database,
  expression: string,
  options: EvaluateOptions,
): Evaluation {
  if (typeof expression !== "string") throw new TypeError("evaluate needs an expression, as a string");
  if (!calculate) throw new QuestionError(`${database.language.words.language} has no expressions to evaluate`);
  const inside = options.in === undefined ? undefined : parseRecord(database.model, options.in);
  return calculate(database, expression, inside, (calculation) => {
    const { value, type, instances, diagnostics } = calculation;
    const { model, context } = calculation.database;
    return {
      ok: value !== undefined,
      type,
      value: value && describeValue(model, value),
      text: value && model.print(value),
      instances: instances.map((record) => ({
        ...describeRecord(calculation.database, record),
        label: model.labelOf(record) as string,
      })),
      diagnostics: diagnostics.map((diagnostic) => describeDiagnostic(context.sources, diagnostic)),
      steps: options.steps ? (calculation.steps(options.depth) as Step[]) : [],
    };
  });
}

export function describeDiagnostic(sources: Sources, diagnostic: EngineDiagnostic): Diagnostic {
  const { severity, code, text, position, notes } = diagnostic;
  return {
    severity,
    code,
    message: text,
    location: locate(sources, position),
    notes: notes.map((note) => ({ message: note.text, location: locate(sources, note.position) })),
  };
}
