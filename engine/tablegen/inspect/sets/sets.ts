import { toDisplay } from "../../../context/bytes.ts";
import { memoize } from "../../../context/memoize.ts";
import { RecordKind, type TableRecord } from "../../records/record.ts";
import { Kind, type Value } from "../../values/value.ts";
import type { Records } from "../records.ts";
import { InstructionNames } from "./instruction-names.ts";
import { InvalidSet, Tuple, type Expansion, type Member, type Members, type SetFault } from "./member.ts";
import { SET_OPERATORS, type SetScope } from "./operators.ts";

/** The classes whose defs stand for their members in a set expression, and the field that says which those are. */
const SET_FIELDS: ReadonlyMap<string, string> = new Map([
  ["RegisterClass", "MemberList"],
  ["RegisterTuples", "SubRegs"],
  ["CalleeSavedRegs", "SaveList"],
  ["InstRW", "Instrs"],
  // What `llvm-tblgen --print-sets` expands.
  ["Set", "Elements"],
]);

const NO_MEMBERS: Members = new Map();
const MOST_NESTED_SETS = 500;

/** Expands LLVM's set expressions. Each set is worked out once, when it is first asked for. */
export class Sets {
  private readonly expansions = new Map<TableRecord, Expansion>();
  readonly underWay = new Set<TableRecord>();
  private instructions: InstructionNames | undefined;

  readonly matches = memoize((pattern: string): Members => {
    const { records } = this;
    this.instructions ??= new InstructionNames(records.defsOf("Instruction"), records.model.context.limits.regexSteps);
    return new Map(this.instructions.matching(pattern).map((def) => [def, undefined]));
  });

  constructor(readonly records: Records) {}

  /** The field that holds the expression, if the record is a set. */
  fieldOf(record: TableRecord): string | undefined {
    if (record.kind === RecordKind.Class) return undefined;
    for (const [className, field] of SET_FIELDS) {
      if (this.records.isA(record, className) && this.records.value(record, field)) return field;
    }
    return undefined;
  }

  /** Every set, or those whose expression is in that field. */
  all(field?: string): TableRecord[] {
    return [...SET_FIELDS].flatMap(([className, own]) =>
      (field ?? own) === own ? this.records.defsOf(className).filter((def) => this.fieldOf(def) === own) : [],
    );
  }

  /** A def that is no set stands for itself. */
  expand(record: TableRecord): Expansion {
    const known = this.expansions.get(record);
    if (known) return known;
    const field = this.fieldOf(record);
    if (field === undefined) return { members: new Map([[record, undefined]]), faults: [] };
    this.underWay.add(record);
    const evaluation = new Evaluation(this, record, field);
    const isTuples = this.records.isA(record, "RegisterTuples");
    const members = isTuples ? evaluation.tuples() : evaluation.evaluate(this.records.value(record, field) as Value);
    this.underWay.delete(record);
    const expansion = { members, faults: [...evaluation.faults] };
    this.expansions.set(record, expansion);
    return expansion;
  }

  /** Any other expression of a record, such as one of a register class's `AltOrders`. */
  evaluate(value: Value, record: TableRecord, field: string): Expansion {
    const evaluation = new Evaluation(this, record, field);
    return { members: evaluation.evaluate(value), faults: [...evaluation.faults] };
  }
}

/** The work on one field of one record. */
class Evaluation implements SetScope {
  readonly faults = new Set<SetFault>();

  constructor(
    private readonly sets: Sets,
    private readonly record: TableRecord,
    private readonly field: string,
  ) {}

  evaluate(value: Value): Members {
    const { records } = this.sets;
    if (value.kind === Kind.Def) return this.membersOf(value.data);
    if (value.kind === Kind.List) return joined(value.operands.flatMap((item) => [...this.evaluate(item)]));
    if (value.kind !== Kind.Dag) return this.fail(`${records.model.print(value)} is neither a def nor a set`);
    const [head, ...operands] = value.operands;
    const name = records.model.print(head);
    const operator = head.kind === Kind.Def ? SET_OPERATORS.get(name) : undefined;
    if (!operator) return this.fail(`'${name}' is no operator of sets`);
    try {
      return joined(operator(operands, this));
    } catch (error) {
      if (error instanceof InvalidSet) return this.fail(`in '${name}', ${toDisplay(error.message)}`);
      throw error;
    }
  }

  named(name: string): Members {
    const def = this.sets.records.model.findDef(name);
    if (!def) throw new InvalidSet(`there is no def named '${name}'`);
    return this.membersOf(def);
  }

  matching(pattern: string): Members {
    const found = this.sets.matches(pattern);
    return found.size > 0 ? found : this.fail(`instregex "${toDisplay(pattern)}" matches no instruction`, "no-match");
  }

  /** The first members of the lists make one register, the second members the next, up to the shortest list's end. */
  tuples(): Members {
    const { record, sets } = this;
    const lists = sets.records.items(record, "SubRegs").map((list) => [...this.evaluate(list).keys()]);
    const indices = sets.records.items(record, "SubRegIndices").length;
    if (indices !== lists.length) return this.fail(`there are ${lists.length} lists for ${indices} SubRegIndices`);
    if (lists.length < 2) return this.fail("a tuple needs at least two sub-registers");
    const count = Math.min(...lists.map(({ length }) => length));
    const names = sets.records.texts(record, "RegAsmNames");
    if (names.length > 0 && names.length < count)
      this.fail(`there are ${names.length} RegAsmNames for ${count} tuples`);
    const partsAt = (index: number): Member[] => lists.map((list) => list[index]);
    return new Map(
      Array.from({ length: count }, (_, at) => [new Tuple(record, partsAt(at), names[at] ?? ""), undefined]),
    );
  }

  private membersOf(def: TableRecord): Members {
    const { sets } = this;
    if (sets.fieldOf(def) === undefined) return new Map([[def, undefined]]);
    // As in the backend, a set that leads back to itself adds nothing there.
    if (sets.underWay.has(def)) return NO_MEMBERS;
    if (sets.underWay.size > MOST_NESTED_SETS) return this.fail(`sets are nested over ${MOST_NESTED_SETS} deep`);
    const { members, faults } = sets.expand(def);
    for (const fault of faults) this.faults.add(fault);
    return new Map(Array.from(members.keys(), (member) => [member, def]));
  }

  private fail(message: string, kind: SetFault["kind"] = "invalid"): Members {
    this.faults.add({ kind, message, record: this.record, field: this.field });
    return NO_MEMBERS;
  }
}

/** A member keeps the place of its first mention. */
function joined(entries: Iterable<readonly [Member, TableRecord | undefined]>): Members {
  const members = new Map<Member, TableRecord | undefined>();
  for (const [member, through] of entries) if (!members.has(member)) members.set(member, through);
  return members;
}
