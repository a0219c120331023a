import type { TableRecord } from "../../records/record.ts";
import type { Records } from "../records.ts";

/** Nothing if it depends on the operands, or on C++ code. */
type Verdict = boolean | undefined;

const MOST_STEPS = 10_000;
const MOST_LEVELS = 100;

/** What an `MCSchedPredicate` wraps, so that two wrappers of one test count as one. */
export function testOf(records: Records, predicate: TableRecord): TableRecord {
  return (records.isA(predicate, "MCSchedPredicate") && records.record(predicate, "Pred")) || predicate;
}

/** Decides a test as far as the opcode does. */
export function verdictOf(records: Records, test: TableRecord, isAmong: (opcodes: TableRecord[]) => boolean): Verdict {
  let steps = 0;
  const decide = (def: TableRecord | undefined, depth: number): Verdict => {
    if (!def || depth > MOST_LEVELS || ++steps > MOST_STEPS) return undefined;
    const is = (className: string): boolean => records.isA(def, className);
    const inner = (field: string, of = def): Verdict => decide(records.record(of, field), depth + 1);
    if (is("MCTrue") || is("MCFalse")) return is("MCTrue");
    if (is("CheckOpcode")) return isAmong(records.list(def, "ValidOpcodes"));
    if (is("TIIPredicate")) return inner("Body");
    if (is("MCReturnStatement")) return inner("Pred");
    if (is("CheckNot")) {
      const verdict = inner("Pred");
      return verdict === undefined ? undefined : !verdict;
    }
    if (is("MCOpcodeSwitchStatement")) {
      const taken = records.list(def, "Cases").find((each) => isAmong(records.list(each, "Opcodes")));
      return taken ? inner("CaseStmt", taken) : inner("DefaultCase");
    }
    if (!is("CheckAll") && !is("CheckAny")) return undefined;
    const decisive = is("CheckAny");
    const verdicts = records.list(def, "Predicates").map((part) => decide(part, depth + 1));
    if (verdicts.includes(decisive)) return decisive;
    return verdicts.includes(undefined) ? undefined : !decisive;
  };
  return decide(test, 0);
}
