import { copyOf } from "../../replay/placed-values.ts";
import { RecordKind } from "../../records/record.ts";
import type { Trace } from "../../replay/tracer.ts";
import { IF } from "../../operators/conditionals.ts";
import { numberOf } from "../../values/numbers.ts";
import { isConcrete, Kind, type Value } from "../../values/value.ts";
import { roundSteps, tellFold } from "./fold-steps.ts";
import { tellName, tellObstacle } from "./name-steps.ts";
import { marksAt, type Marks } from "./shown.ts";
import { bitRanges } from "../spelling.ts";
import { briefIn, isWorthShowing, spanIn, type Setting, type StepNode, type Telling } from "./step-node.ts";

type Path = readonly number[];

/** One part of an expression is replaced. */
interface Rewrite {
  readonly path: Path;
  readonly replacement: Value;
  /** Within the part, where not all of it changes. */
  readonly marks?: Marks;
  readonly telling: Telling;
}

/** An operand with more steps than this becomes one step that opens, unless it is the only one with any. */
const MOST_INLINE = 8;

/** The steps by which a pass rewrote an expression. Each shows the whole expression, with its own part marked. */
export function rewriteSteps(setting: Setting, trace: Trace): StepNode[] {
  const collector = new Collector(setting);
  collector.collect(trace, []);
  const { rewrites } = collector;
  const wholes = [trace.before];
  const wholeAfter = (count: number): Value => {
    for (let done = wholes.length - 1; done < count; done++)
      wholes.push(replacedAt(wholes[done], rewrites[done].path, rewrites[done].replacement));
    return wholes[count];
  };
  return rewrites.map(({ path, marks, telling }, index) => ({
    ...telling,
    before: () => [{ value: wholeAfter(index), marks: marksAt(path, marks) }],
    after: () => [{ value: wholeAfter(index + 1), marks: marksAt(path, marks) }],
  }));
}

/** For display only: the copies on the path keep their old ids. */
export function replacedAt(whole: Value, path: Path, replacement: Value, depth = 0): Value {
  if (depth === path.length) return replacement;
  return copyOf(
    whole,
    whole.operands.with(path[depth], replacedAt(whole.operands[path[depth]], path, replacement, depth + 1)),
  );
}

class Collector {
  readonly rewrites: Rewrite[] = [];

  constructor(private readonly setting: Setting) {}

  collect(trace: Trace, path: Path): void {
    const { before, after } = trace;
    if (trace.weight === 0) return;
    if (before.kind === Kind.Bits) return this.collectBits(trace, path);
    if (before.kind === Kind.Variable || before.kind === Kind.AnonymousName) {
      if (after === undefined)
        return this.add(path, before, this.group(trace.parts[0] ?? trace, `${before.data.text} fails`));
      if (after.id !== before.id) return this.add(path, after, tellName(this.setting, trace, before.data, after));
      return this.addObstacles(trace, path, before);
    }
    const condition = trace.parts[0]?.before === before.operands[0] ? trace.parts[0] : undefined;
    const decided =
      before.kind === Kind.Operation && before.data.operator === IF && condition?.after
        ? numberOf(condition.after)
        : undefined;
    if (condition && decided !== undefined) return this.collectBranch(trace, path, condition, decided === 0 ? 2 : 1);
    this.collectFold(trace, path, this.collectOperands(trace, path));
  }

  /** Gives the value with its operands resolved, or nothing if the load failed in one. */
  private collectOperands({ before, parts }: Trace, path: Path): Value | undefined {
    const operands = before.operands.slice();
    const busy = parts.filter((part) => part.weight > 0);
    const taken = new Set<number>();
    for (const part of busy) {
      let index = before.operands.indexOf(part.before);
      while (taken.has(index) && index >= 0) index = before.operands.indexOf(part.before, index + 1);
      if (index < 0) continue;
      taken.add(index);
      this.collectOrGroup(part, [...path, index], busy.length === 1);
      if (part.after === undefined) return undefined;
      operands[index] = part.after;
    }
    const { values } = this.setting.replay;
    return values.place(values.withOperands(before, operands), values.spanOf(before));
  }

  private collectOrGroup(part: Trace, path: Path, isAlone: boolean): void {
    if (isAlone || part.weight <= MOST_INLINE || part.after === undefined) this.collect(part, path);
    else this.add(path, part.after, this.group(part, titleOfGroup(this.setting, part.before, part.after)));
  }

  private collectBranch({ before, parts }: Trace, path: Path, condition: Trace, branchIndex: number): void {
    this.collectOrGroup(condition, [...path, 0], false);
    const { values } = this.setting.replay;
    const unfolded = values.place(
      copyOf(before, before.operands.with(0, condition.after as Value)),
      values.spanOf(before),
    );
    const branch = before.operands[branchIndex];
    this.add(path, branch, tellFold(this.setting, unfolded, branch, undefined));
    if (parts.length > 1) this.collect(parts[1], path);
  }

  private collectFold({ after, fold }: Trace, path: Path, unfolded: Value | undefined): void {
    if (unfolded === undefined) return;
    if (after === undefined) return this.add(path, unfolded, tellFailure(this.setting, unfolded, fold));
    if (!printsAlike(unfolded, after)) this.add(path, after, tellFold(this.setting, unfolded, after, fold));
    else if (fold) this.addObstacles(fold, path, after);
  }

  /** All the bits that come from one source change in one step. */
  private collectBits({ before, after, parts, obstacles }: Trace, path: Path): void {
    const kept = new Set(obstacles.map((obstacle) => (obstacle.kind === "unset-bit" ? obstacle.index : -1)));
    const bySource = new Map<number, number[]>();
    before.operands.forEach((bit, index) => {
      const { id } = bit.kind === Kind.BitOf ? bit.operands[0] : bit;
      if (!bySource.get(id)?.push(index)) bySource.set(id, [index]);
    });
    let current = before;
    const addBits = (indexes: readonly number[], telling: Telling): void => {
      const bits = current.operands.slice();
      for (const index of indexes) bits[index] = (after ?? before).operands[index];
      this.add(path, (current = copyOf(before, bits)), telling, new Map(indexes.map((index) => [index, true])));
    };
    const hasChanged = (index: number): boolean =>
      after !== undefined && after.operands[index].id !== before.operands[index].id;
    for (const part of parts) {
      const indexes = bySource.get(part.before.id) ?? [];
      bySource.delete(part.before.id);
      if (part.after === undefined)
        return addBits(indexes, this.group(part, `${briefIn(this.setting, part.before)} fails`));
      const changed = indexes.filter(hasChanged);
      if (changed.length > 0) addBits(changed, this.tellSource(part, part.after, changed));
      const waiting = indexes.filter((index) => kept.has(index));
      if (waiting.length > 0)
        addBits(waiting, tellObstacle(this.setting, part.before, { kind: "unset-bit", index: waiting[0] }));
      else if (part.obstacles.length > 0 && indexes.length > 0)
        addBits(indexes, tellObstacle(this.setting, part.before, part.obstacles[0]));
    }
    const rest = [...bySource.values()].flat().filter(hasChanged);
    if (rest.length > 0) addBits(rest, this.tellIndexing(before.operands[rest[0]]));
  }

  private tellSource(part: Trace, value: Value, indexes: readonly number[]): Telling {
    const { before } = part;
    if (value.id === before.id) return this.tellIndexing(before);
    if (before.kind === Kind.Variable) return tellName(this.setting, part, before.data, value);
    return {
      ...this.group(part, `${bitRanges(indexes)} from ${briefIn(this.setting, value)}`),
      kind: "bits",
      why: "These bits are taken from one expression, which is resolved once.",
    };
  }

  private tellIndexing(bit: Value): Telling {
    return {
      kind: "bits",
      title: "bit 0 of the expression",
      why: "Inside bits, this operator is written with the index of its one bit.",
      span: spanIn(this.setting, bit),
      matters: false,
    };
  }

  private group(trace: Trace, title: string): Telling {
    const { setting } = this;
    const nested =
      trace.before.kind === Kind.Variable && trace.parts.length === 0
        ? undefined
        : (): StepNode[] => rewriteSteps(setting, trace);
    return {
      kind: trace.after ? "group" : "error",
      title,
      why: "This part is rewritten in several steps.",
      span: spanIn(setting, trace.before),
      matters: isWorthShowing(trace),
      nested,
    };
  }

  private addObstacles({ obstacles, before }: Trace, path: Path, value: Value): void {
    for (const obstacle of obstacles) this.add(path, value, tellObstacle(this.setting, before, obstacle));
  }

  private add(path: Path, replacement: Value, telling: Telling, marks?: Marks): void {
    this.rewrites.push({ path, replacement, telling, marks });
  }
}

/** An operator goes by its name, which leaves room for the result. */
function titleOfGroup(setting: Setting, before: Value, after: Value): string {
  if (!isConcrete(after)) return `in ${briefIn(setting, before)}`;
  const isCall = before.kind === Kind.Operation && before.data.operator.name.startsWith("!");
  return `${isCall ? `${before.data.operator.name}(…)` : briefIn(setting, before)} comes to ${briefIn(setting, after)}`;
}

/** An unfolded `record.field` can change its type, which does not show. */
function printsAlike(left: Value, right: Value): boolean {
  if (left.id === right.id) return true;
  const isAlike = left.kind === Kind.Operation && left.data === right.data && left.data.field !== undefined;
  return isAlike && left.operands[0].id === right.operands[0].id;
}

function tellFailure(setting: Setting, unfolded: Value, fold: Trace | undefined): Telling {
  const rounds = fold?.parts.filter((part) => part.round) ?? [];
  const { records } = setting.replay.env.context.failures;
  const chain = [...records.keys()].filter((record) => records.get(record) === records.get(setting.record));
  const next = unfolded.kind === Kind.Instance ? chain.at(chain.indexOf(setting.record) + 1) : undefined;
  const inner = next?.kind === RecordKind.AnonymousDef ? next : undefined;
  return {
    kind: "error",
    title: `${briefIn(setting, unfolded)} fails`,
    why: "The record failed here.",
    span: spanIn(setting, unfolded),
    matters: true,
    links: inner ? [{ kind: "record", label: "Open the instance that failed", record: inner }] : [],
    nested: () => (unfolded.kind === Kind.Operation ? roundSteps(setting, unfolded, rounds) : []),
  };
}
