import type { Span } from "../../../context/sources.ts";
import { recordRef, type RecordKey, type RecordRef } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import type { Evaluation } from "../../console/evaluation.ts";
import type { TableRecord } from "../../records/record.ts";
import { innermostStuck } from "../../records/stuck.ts";
import type { Binding } from "../../replay/event-bindings.ts";
import { ReplayFault } from "../../replay/replay-environment.ts";
import type { Trace } from "../../replay/tracer.ts";
import { resolve } from "../../resolve/resolve.ts";
import { isConcrete, type Value } from "../../values/value.ts";
import type { MarkedText } from "../explain/answers.ts";
import { Explainer, type Address } from "../explain/explainer.ts";
import { readingSteps } from "../explain/reading-steps.ts";
import { rewriteSteps } from "../explain/rewrite-steps.ts";
import type { Shown, Spelling } from "../explain/shown.ts";
import type { Setting, StepNode } from "../explain/step-node.ts";

/** Stands for the expression itself where a field is asked for. No field has this name. */
export const WHOLE = { record: { kind: "def", name: "" }, field: "" } as const;

/** Tells the steps of an expression, and of the fields of the instances that it made. */
export class ExpressionExplainer extends Explainer {
  private traced: { readonly bindings: readonly Binding[]; readonly trace: Trace }[] | undefined;

  constructor(
    database: Database,
    private readonly evaluation: Evaluation,
  ) {
    super(database);
  }

  override withSteps<Result>(key: RecordKey, name: string, use: (steps: readonly StepNode[]) => Result): Result {
    if (name !== WHOLE.field) return super.withSteps(key, name, use);
    const { env } = this.replay;
    const steps = env.visit(() => this.ownSteps());
    this.noteAddresses(steps, { key, field: name, step: [] });
    return env.visit(() => use(steps));
  }

  /** No way leads back through an expression. */
  override ref(record: TableRecord): RecordRef {
    return recordRef(this.model, record);
  }

  /** A new instance has no page to link to. */
  override text(shown: Shown, address?: Address, spelling?: Spelling): MarkedText {
    const added = new Set(this.context.defs.map((def) => this.model.nameOf(def)));
    return super
      .text(shown, address, spelling)
      .map(({ record, ...rest }) =>
        record && added.has(record.name)
          ? { ...rest, text: record.label ?? record.name }
          : { ...rest, ...(record && { record }) },
      );
  }

  /** The innermost part of the text at which a pass failed, or which it could not resolve. */
  spanOfFault(): Span | undefined {
    const { env, values } = this.replay;
    const last = env.visit(() => this.traces()).at(-1)?.trace;
    const path: Value[] = [];
    for (
      let trace = last;
      trace && !trace.after;
      trace = [...trace.parts, ...(trace.fold?.parts ?? [])].find(({ after }) => !after)
    )
      path.push(trace.before);
    if (last?.after && !isConcrete(last.after)) path.push(innermostStuck(last.after));
    return path.map((value) => values.spanOf(value)).findLast((span) => span && this.evaluation.holds(span.start));
  }

  private ownSteps(): StepNode[] {
    const { replay } = this;
    const { expression, inside, record, hasRunAway } = this.evaluation;
    if (expression === undefined || hasRunAway) return [];
    const settingFor = (bindings: readonly Binding[]): Setting => ({
      replay,
      record: inside ?? record,
      span: expression,
      bindings,
      passes: [],
      passIndex: 0,
    });
    return [
      ...readingSteps(settingFor([]), replay.read(expression)),
      ...this.traces().flatMap(({ bindings, trace }) =>
        trace.parts.flatMap((part) => rewriteSteps(settingFor(bindings), part)),
      ),
    ];
  }

  private traces(): NonNullable<ExpressionExplainer["traced"]> {
    if (this.traced) return this.traced;
    const { evaluation, replay } = this;
    const { env, tracer } = replay;
    this.traced = [];
    let value = evaluation.expression && evaluation.asField(env, replay.read(evaluation.expression).value);
    for (const { moment, bindings } of evaluation.stages) {
      if (value === undefined) break;
      const before: Value = value;
      const traces = (tracer.fields = new Map<number, Trace>());
      env.clock.turnTo(moment);
      try {
        value = tracer.field(0, before, () => resolve(before, evaluation.passFor(env, bindings)));
      } catch (error) {
        if (!(error instanceof ReplayFault)) throw error;
        value = undefined;
      }
      tracer.reset();
      this.traced.push({ bindings, trace: traces.get(0) as Trace });
    }
    return this.traced;
  }
}
