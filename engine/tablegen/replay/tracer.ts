import type { Span } from "../../context/sources.ts";
import { CAST } from "../operators/casts.ts";
import type { Form } from "../operators/operator.ts";
import { STRCONCAT } from "../operators/strings.ts";
import type { Observer, Obstacle } from "../resolve/environment.ts";
import type { Pass } from "../resolve/pass.ts";
import type { Name } from "../values/names.ts";
import type { Type } from "../values/types.ts";
import { isConcrete, Kind, type Value } from "../values/value.ts";
import type { InstanceUses } from "./instance-uses.ts";
import type { Piece, PlacedValues } from "./placed-values.ts";
import { ReplayFault } from "./replay-environment.ts";

/** What happened to one value. One without `after` is on the way to the step where the load failed. */
export interface Trace {
  readonly before: Value;
  after: Value | undefined;
  /** Its operands in the order of resolving or, for a name, the value that the name stands for. */
  readonly parts: Trace[];
  readonly obstacles: Obstacle[];
  /** The operator's own turn. Its `before` has the resolved operands, and its `parts` are rounds. */
  fold: Trace | undefined;
  /** For a round, whose one part is its body. */
  round: { readonly names: readonly Name[]; readonly values: readonly Value[] } | undefined;
  /** About how many steps it tells of. */
  weight: number;
}

/** More than anyone would read, and few enough to fit in memory. */
const MOST_TRACES = 3_000_000;

/** Writes down what the resolvers do, and keeps spans on the values that they make. */
export class Tracer implements Observer {
  /** By slot, for the pass under way. The one part is the field's resolution; `after` is cast to the field's type. */
  fields = new Map<number, Trace>();
  private open: Trace[] = [];
  private readonly remembered = new Map<Value, { readonly stamp: number; readonly trace: Trace }>();
  /** A resolver works out the value of a name once, and later uses of the name tell of that work too. */
  private readonly firstLookups = new Map<Name, Trace>();
  private count = 0;

  constructor(
    private readonly values: PlacedValues,
    private readonly uses: InstanceUses,
  ) {}

  reset(): void {
    this.open = [];
    this.remembered.clear();
    this.firstLookups.clear();
    this.count = 0;
  }

  field(slot: number, before: Value, run: () => Value): Value {
    const trace = this.newTrace(before);
    this.fields.set(slot, trace);
    return this.run(trace, run);
  }

  /** For work outside any pass: the parser's folds and assignments. */
  alone(before: Value, run: () => Value): Trace {
    const trace = this.newTrace(before);
    this.run(trace, run);
    return trace;
  }

  rewrite(value: Value, pass: Pass, run: () => Value): Value {
    const known = this.remembered.get(value);
    const isKnown = known?.stamp === pass.stamp;
    const trace = isKnown ? known.trace : this.newTrace(value);
    this.open.at(-1)?.parts.push(trace);
    if (isKnown) return trace.after as Value;
    const { volatility } = pass.env;
    const result = this.run(trace, run);
    if (value.kind === Kind.Variable && pass.final) this.shareLookup(value.data, trace);
    if (pass.env.volatility === volatility) this.remembered.set(value, { stamp: pass.stamp, trace });
    return result;
  }

  fold(form: Form, operands: readonly Value[], type: Type, run: () => Value): Value {
    const outer = this.open.at(-1);
    const trace = this.newTrace(
      this.values.place(this.values.operation(form, operands, type), outer && this.values.spanOf(outer.before)),
    );
    if (outer) outer.fold = trace;
    const [subject] = operands;
    const { field } = form;
    const result = this.run(trace, () => {
      const folded = run();
      const isRead = field !== undefined && subject.kind === Kind.Def && isConcrete(folded);
      return isRead ? this.uses.read(subject, field, folded, this.values.spanOf(trace.before)) : folded;
    });
    if (result.kind === Kind.String && result !== this.values.byId(result.id) && !operands.includes(result)) {
      if (form.operator === STRCONCAT)
        this.values.pieces.set(
          result,
          operands.flatMap((operand) => this.piecesOf(operand)),
        );
      if (form.operator === CAST)
        this.values.pieces.set(result, [{ text: result.data, span: this.values.spanOf(operands[0]) }]);
    }
    return result;
  }

  round(names: readonly Name[], values: readonly Value[], body: Value, run: () => Value): Value {
    const trace = this.newTrace(body);
    trace.round = { names, values };
    this.open.at(-1)?.parts.push(trace);
    return this.run(trace, run);
  }

  obstacle(obstacle: Obstacle): void {
    this.open.at(-1)?.obstacles.push(obstacle);
  }

  piecesOf(text: Value, fallback?: Span): readonly Piece[] {
    return this.values.pieces.get(text) ?? [{ text: text.data as string, span: this.values.spanOf(text) ?? fallback }];
  }

  private shareLookup(name: Name, trace: Trace): void {
    const first = this.firstLookups.get(name);
    if (trace.parts.length > 0) this.firstLookups.set(name, first ?? trace);
    else if (first && first.after?.id === trace.after?.id && trace.obstacles.length === 0)
      trace.parts.push(...first.parts);
  }

  private newTrace(before: Value): Trace {
    if (++this.count > MOST_TRACES) throw new ReplayFault("this record takes too many steps to show");
    return { before, after: undefined, parts: [], obstacles: [], fold: undefined, round: undefined, weight: Infinity };
  }

  private run(trace: Trace, run: () => Value): Value {
    const { before } = trace;
    this.open.push(trace);
    const result = run();
    this.open.pop();
    const hasChanged = result.id !== before.id;
    // A name's own parts are told inside its one step.
    const parts = before.kind === Kind.Variable ? [] : trace.parts;
    const obstacles = trace.obstacles.length + (trace.fold?.obstacles.length ?? 0);
    trace.weight = parts.reduce((weight, part) => weight + part.weight, (hasChanged ? 1 : 0) + obstacles);
    return (trace.after = hasChanged ? this.values.place(result, this.values.spanOf(before)) : before);
  }
}
