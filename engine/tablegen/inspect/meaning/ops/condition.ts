import type { TableRecord } from "../../../records/record.ts";
import type { Records } from "../../records.ts";

/** The C++ expression of a `Pred`, with placeholders such as `$_self` left in, or why it has none. */
export type Condition = { readonly code: string } | { readonly fault: string };

type Substitution = readonly [pattern: string, replacement: string];

/** Predicates share their parts, so a few lines can stand for an expression of any length. */
const MOST_CHARACTERS = 1_000_000;
const MOST_LEVELS = 500;

/** A boolean is an empty `And` or `Or`, or what one of those decides. */
type Written = string | boolean;

class NoCondition extends Error {}

/** Character for character what `mlir-tblgen` puts into a verifier. */
export function conditionOf(records: Records, predicate: TableRecord): Condition {
  let room = MOST_CHARACTERS;
  const spend = (characters: number): void => {
    if ((room -= characters) < 0) throw new NoCondition(`it is over ${MOST_CHARACTERS} characters long`);
  };

  /** @param substitutions Innermost first, the order in which they apply. */
  const write = (record: TableRecord, substitutions: readonly Substitution[], depth: number): Written => {
    if (depth > MOST_LEVELS) throw new NoCondition(`it is nested over ${MOST_LEVELS} deep, or holds itself`);
    spend("() && ".length);
    const text = (field: string): string => {
      const found = records.text(record, field);
      if (found === undefined) throw new NoCondition(`${records.name(record)} has no text in ${field}`);
      return found;
    };
    const substituted = (field: string): string => {
      spend(text(field).length);
      return substitutions.reduce((code, [pattern, replacement]) => {
        const pieces = code.split(pattern);
        spend((pieces.length - 1) * (replacement.length - pattern.length));
        return pieces.join(replacement);
      }, text(field));
    };
    if (!records.isA(record, "CombinedPred")) return substituted("predExpr");

    const combiner = records.record(record, "kind");
    const kind = combiner && records.name(combiner);
    const own: Substitution[] = kind === "PredCombinerSubstLeaves" ? [[text("pattern"), text("replacement")]] : [];
    if (own[0]?.[0] === "") throw new NoCondition(`${records.name(record)} replaces an empty pattern`);
    const parts = records.list(record, "children").map((child) => write(child, [...own, ...substitutions], depth + 1));
    if (kind === "PredCombinerAnd" || kind === "PredCombinerOr") {
      const written = joined(parts, kind === "PredCombinerAnd");
      // The backend folds nothing under a substitution.
      return substitutions.length > 0 ? String(written) : written;
    }
    if (parts.length !== 1) throw new NoCondition(`${records.name(record)} needs exactly one child`);
    if (kind === "PredCombinerNot") return `!(${parts[0]})`;
    if (kind === "PredCombinerConcat") return `${substituted("prefix")}${parts[0]}${substituted("suffix")}`;
    if (kind === "PredCombinerSubstLeaves") return parts[0];
    throw new NoCondition(`${records.name(record)} is of an unknown kind`);
  };

  try {
    return { code: String(write(predicate, [], 0)) };
  } catch (error) {
    if (error instanceof NoCondition) return { fault: error.message };
    throw error;
  }
}

function joined(parts: readonly Written[], isAnd: boolean): Written {
  if (parts.length === 0) return isAnd;
  if (parts.includes(!isAnd)) return !isAnd;
  const open = parts.filter((part) => part !== isAnd);
  return open.length > 1 ? open.map((part) => `(${part})`).join(isAnd ? " && " : " || ") : String(open.at(0) ?? isAnd);
}
