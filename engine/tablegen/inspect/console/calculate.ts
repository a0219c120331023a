import { toBytes } from "../../../context/bytes.ts";
import type { Diagnostic } from "../../../context/diagnostics.ts";
import { findRecord, type RecordKey } from "../../../inspect/browse/record-ref.ts";
import { Database } from "../../../inspect/database.ts";
import type { Calculation } from "../../../inspect/language.ts";
import { QuestionError } from "../../../inspect/question.ts";
import { Evaluation } from "../../console/evaluation.ts";
import { inScratch } from "../../console/scratch.ts";
import type { TableRecord } from "../../records/record.ts";
import type { Value } from "../../values/value.ts";
import { TableGenModel } from "../model.ts";
import { tableGenOf } from "../open.ts";
import { stepJson, type StepJson } from "../report/json.ts";
import { stepTree, type ReportedStep, type StepChoice } from "../report/step-tree.ts";
import { ExpressionExplainer, WHOLE } from "./steps.ts";

const JSON_ROOM = 200_000;

/** Evaluates an expression, and leaves the database as it was. So `use` must turn what it wants into plain data. */
export function calculate<Result>(
  database: Database,
  expression: string,
  inside: RecordKey | undefined,
  use: (calculated: Calculated) => Result,
): Result {
  const { context } = tableGenOf(database);
  const record = recordToBeIn(database, inside);
  return inScratch(context, () => {
    const evaluation = new Evaluation(context, toBytes(expression), record);
    evaluation.run();
    return use(new Calculated(new Database(database.language, context, new ScratchModel(evaluation)), evaluation));
  });
}

export function recordToBeIn(database: Database, key: RecordKey | undefined): TableRecord | undefined {
  const { context, model } = tableGenOf(database);
  const record = key && (findRecord(model, key) as TableRecord);
  const cause = record && context.stopIn(record);
  if (cause) throw new QuestionError(`an error kept '${key?.name}' from being made: ${cause.text}`);
  return record;
}

export class Calculated implements Calculation {
  readonly value: Value | undefined;
  readonly type: string | undefined;
  readonly instances: readonly TableRecord[];
  private knownExplainer: ExpressionExplainer | undefined;

  constructor(
    readonly database: Database,
    readonly evaluation: Evaluation,
  ) {
    this.value = evaluation.value;
    this.type = this.value?.type.text;
    this.instances = this.value ? evaluation.context.defs : [];
  }

  get explainer(): ExpressionExplainer {
    return (this.knownExplainer ??= new ExpressionExplainer(this.database, this.evaluation));
  }

  get diagnostics(): readonly Diagnostic[] {
    const { diagnostics } = this.evaluation.context;
    return diagnostics.all.map((each) => this.inExpression(each, each === diagnostics.lastError));
  }

  stepTree(choice: StepChoice): ReportedStep[] {
    return stepTree(this.database, WHOLE.record, WHOLE.field, choice, this.explainer);
  }

  steps(depth?: number): StepJson[] {
    return this.stepTree({ depth, all: true, spelling: "exact", room: JSON_ROOM }).map(stepJson);
  }

  /** A load reports a fault at its record or its `assert`. Here the place is the part of the text that led to it. */
  private inExpression(diagnostic: Diagnostic, isLast: boolean): Diagnostic {
    const { evaluation } = this;
    const { expression, file, record, hasRunAway, stages } = evaluation;
    const text = diagnostic.text
      .replace("found the end of the file", "found the end of the expression")
      .replace(/ in one load$/, " in one expression");
    const isAtRecord = diagnostic.position === record.position;
    if (diagnostic.severity !== "error" || (evaluation.holds(diagnostic.position) && !isAtRecord))
      return { ...diagnostic, text };
    const own = diagnostic.notes.findLast(({ position }) => evaluation.holds(position));
    const isInPass = isLast && stages.length > 0 && !hasRunAway;
    const position =
      own?.position ?? (isInPass ? this.explainer.spanOfFault()?.start : undefined) ?? expression?.start ?? file.base;
    const notes = diagnostic.notes.filter((note) => note.text !== "in this expression");
    if (!evaluation.holds(diagnostic.position)) notes.unshift({ text: "it arose here", position: diagnostic.position });
    return { ...diagnostic, text, position, notes };
  }
}

/** Labels a new instance as it would be written, since it has no place in a file. */
class ScratchModel extends TableGenModel {
  private readonly added: ReadonlySet<TableRecord>;

  constructor({ context }: Evaluation) {
    super(context);
    this.added = new Set(context.defs);
  }

  override labelOf(record: TableRecord): string | undefined {
    const isAdded = this.added.has(record.reference?.data ?? record);
    return isAdded ? this.labeller.classAndArguments(record) : super.labelOf(record);
  }
}
