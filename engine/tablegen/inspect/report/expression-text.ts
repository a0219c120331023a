import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import { section } from "../../../inspect/report/layout.ts";
import { placeText } from "../../../inspect/report/places.ts";
import type { EvaluatedExpression, ExpressionLine, Run } from "../expression/answers.ts";
import { evaluatedField } from "../expression/field.ts";

/** The winning writes with their values. Nothing for plain literals. */
export function evaluatedLines(database: Database, record: RecordKey, field: string): string[] {
  const { expressions } = evaluatedField(database, record, { field });
  const lines = expressions.flatMap(({ name, location, lines: [first, ...rest], remark }) => [
    `${placeText(database, location)}  ${name} ${lineText(first)}`,
    ...rest.map((line) => `  ${lineText(line)}`),
    ...(remark ? [`(${remark})`] : []),
  ]);
  return section("Evaluated", lines);
}

/** On one line. */
export function expressionText({ lines }: EvaluatedExpression, hasValues = true): string {
  return lines.map((line) => lineText(line, hasValues).trim()).join(" ");
}

function lineText({ runs }: ExpressionLine, hasValues = true): string {
  return runs.map((run) => (hasValues ? runText(run) : run.role === "value" ? "" : run.text)).join("");
}

function runText({ text, role }: Run): string {
  if (role === "value") return ` ‹${text}›`;
  return role === "untaken" ? text.replace(/\S.*/, "⟦$&⟧") : text;
}
