// Takes a list of writes and reads through a model's aliases, sequences and variants, down to the defs with numbers.
import type { TableRecord } from "../../records/record.ts";
import type { Machine } from "./machine.ts";
import { testOf, verdictOf } from "./predicates.ts";

/** A write or a read that stands for no other. */
export interface Leaf {
  readonly def: TableRecord;
  /** The def with its numbers: itself, or the model's `WriteRes` or `ReadAdvance`. */
  readonly holder: TableRecord;
  /** The writes or reads that led to it, each followed by the `SchedAlias` that replaced it, if one did. */
  readonly route: readonly TableRecord[];
}

/** One way through the variants. Of several, the first whose conditions all hold is taken. */
export interface Branch {
  /** The `SchedVar`s whose predicates must hold. */
  readonly conditions: readonly TableRecord[];
  readonly assumed: ReadonlyMap<TableRecord, boolean>;
  /** For each operand, the leaves that follow one another. */
  readonly operands: readonly (readonly Leaf[])[];
}

/** What the backend would stop at. */
export class ModelFault extends Error {
  constructor(
    message: string,
    readonly record: TableRecord,
  ) {
    super(message);
  }
}

const MOST_STEPS = 20_000;
const LONGEST_ROUTE = 200;

export class Branching {
  hasVariants = false;
  /** Whether another instruction with the same list may get other branches. */
  dependsOnOpcode = false;
  omitsCases = false;
  private steps = 0;

  constructor(
    private readonly machine: Machine,
    private readonly instruction: TableRecord,
  ) {}

  /** Throws a `ModelFault`. */
  branchesOf(list: readonly TableRecord[]): Branch[] {
    let branches: Branch[] = [{ conditions: [], assumed: new Map(), operands: [] }];
    for (const def of list) {
      branches = branches.flatMap((branch) => this.expand(def, [], { ...branch, operands: [...branch.operands, []] }));
    }
    return branches;
  }

  private expand(def: TableRecord, route: readonly TableRecord[], branch: Branch): Branch[] {
    const { records, model } = this.machine;
    const name = records.name(def);
    if (route.includes(def)) throw new ModelFault(`${name} leads back to itself`, def);
    if (route.length > LONGEST_ROUTE) throw new ModelFault(`${name} is nested over ${LONGEST_ROUTE} deep`, def);
    this.spend(def);
    const alias = this.sole("SchedAlias", def);
    const target = alias && records.record(alias, "AliasRW");
    if (target) return this.expand(target, [...route, def, alias], branch);
    if (records.isA(def, "WriteSequence")) {
      let branches = [branch];
      for (let round = records.number(def, "Repeat") ?? 1; round > 0; round--) {
        this.spend(def);
        branches = this.inTurn(records.list(def, "Writes"), [...route, def], branches);
      }
      return branches;
    }
    if (records.isA(def, "SchedVariant") && (records.record(def, "SchedModel") ?? model) === model) {
      return this.choose(def, [...route, def], branch);
    }
    const isRead = records.isA(def, "SchedRead");
    const hasNumbers = records.isA(def, isRead ? "ProcReadAdvance" : "ProcWriteResources");
    const holder = hasNumbers ? def : this.sole(isRead ? "ReadAdvance" : "WriteRes", def);
    if (!holder && isRead) return [branch];
    if (!holder) throw new ModelFault(`the model has no WriteRes or SchedAlias for ${name}`, def);
    const last = branch.operands.at(-1) ?? [];
    return [{ ...branch, operands: branch.operands.with(-1, [...last, { def, holder, route }]) }];
  }

  private inTurn(defs: readonly TableRecord[], route: readonly TableRecord[], branches: Branch[]): Branch[] {
    return defs.reduce((before, def) => before.flatMap((branch) => this.expand(def, route, branch)), branches);
  }

  private choose(variant: TableRecord, route: readonly TableRecord[], branch: Branch): Branch[] {
    const { records } = this.machine;
    this.hasVariants = true;
    const branches: Branch[] = [];
    const assumed = new Map(branch.assumed);
    const choices = records.list(variant, "Variants");
    for (const choice of choices) {
      const test = testOf(records, records.record(choice, "Predicate") ?? choice);
      const verdict = assumed.get(test) ?? verdictOf(records, test, (opcodes) => this.isAmong(opcodes));
      const skipsAny = verdict === false || (verdict === true && choice !== choices.at(-1));
      // What an earlier variant decided rules out no case: its other choices lead to the others.
      if (skipsAny && !branch.assumed.has(test)) this.omitsCases = true;
      if (verdict === false) continue;
      const conditions = verdict ? branch.conditions : [...branch.conditions, choice];
      const taken = { ...branch, conditions, assumed: new Map(assumed).set(test, true) };
      const selected = records.list(choice, "Selected");
      const isVariadic = records.number(variant, "Variadic") === 1;
      branches.push(...(isVariadic ? this.apart(selected, route, taken) : this.inTurn(selected, route, [taken])));
      if (verdict) break;
      assumed.set(test, false);
    }
    return branches;
  }

  /** Each def gets an operand of its own, which starts with what the sequence had so far. */
  private apart(defs: readonly TableRecord[], route: readonly TableRecord[], start: Branch): Branch[] {
    const shared = start.operands.at(-1) ?? [];
    let branches: Branch[] = [{ ...start, operands: start.operands.slice(0, -1) }];
    for (const def of defs) {
      branches = branches.flatMap((each) => this.expand(def, route, { ...each, operands: [...each.operands, shared] }));
    }
    return branches;
  }

  private sole(className: "SchedAlias" | "WriteRes" | "ReadAdvance", def: TableRecord): TableRecord | undefined {
    const entries = this.machine.entriesFor(className, def);
    if (entries.length <= 1) return entries.at(0);
    throw new ModelFault(`the model has more than one ${className} for ${this.machine.records.name(def)}`, entries[1]);
  }

  private isAmong(opcodes: readonly TableRecord[]): boolean {
    this.dependsOnOpcode = true;
    return opcodes.includes(this.instruction);
  }

  private spend(def: TableRecord): void {
    if (++this.steps > MOST_STEPS) throw new ModelFault(`its writes take over ${MOST_STEPS} steps to expand`, def);
  }
}
