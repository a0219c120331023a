import type { Database } from "../../../../inspect/database.ts";
import type { TableRecord } from "../../../records/record.ts";
import type { Records } from "../../records.ts";
import { flatten, type Reached } from "../closures/flatten.ts";
import { reachedFact } from "../closures/lists.ts";
import { mention } from "../facts.ts";
import { recordsOf } from "../records.ts";
import { sourceOf } from "../source.ts";
import type { Fact, FactSection, View } from "../../../../inspect/views/view.ts";
import { conditionOf } from "./condition.ts";
import { isOp, opClassName, opName, partsOf, type OpPart } from "./op.ts";

export const opView: View<TableRecord> = {
  titleFor: (database, def) => (isOp(recordsOf(database), def) ? "Op" : undefined),
  *sections(database, op) {
    const records = recordsOf(database);
    const parts = (title: string, field: string, test: (part: OpPart) => boolean = () => true): FactSection => ({
      title,
      facts: partsOf(records, op, field)
        .filter(test)
        .map((part) => partFact(database, op, field, part)),
    });
    const argument = (title: string): FactSection =>
      parts(title, "arguments", (part) => roleOf(records, part) === title);
    const traits = flatten(database, op, "traits", ["traits", "baseInterfaces"]);
    yield 0.5;
    const traitFacts = (areInterfaces: boolean): Fact[] =>
      traits
        .filter(({ record }) => !records.isA(record, "TraitList") && records.isA(record, "Interface") === areInterfaces)
        .map((trait) => traitFact(database, trait));
    const summary = records.text(op, "summary")?.trim();
    return [
      {
        title: "Name",
        facts: [
          { text: [opName(records, op)], note: summary ? [summary] : undefined, source: sourceOf(database, op) },
          { text: [opClassName(records, op)], source: sourceOf(database, op, "cppNamespace") },
        ],
      },
      ...["Operands", "Attributes", "Properties"].map(argument),
      parts("Results", "results"),
      parts("Regions", "regions"),
      parts("Successors", "successors"),
      { title: "Traits", facts: traitFacts(false) },
      { title: "Interfaces", facts: traitFacts(true) },
      { title: "Checks that are written in C++", facts: verifierFacts(database, op) },
    ];
  },
};

/** For a constraint or a predicate by itself. */
export const conditionView: View<TableRecord> = {
  titleFor: (database, def) => predicateOf(recordsOf(database), def) && "Condition",
  // eslint-disable-next-line require-yield
  *sections(database, def) {
    const records = recordsOf(database);
    const text = [records.text(def, "summary") || mention(database, def)];
    return [{ title: "In C++", facts: [{ text, source: sourceOf(database, def), ...conditionFact(records, def) }] }];
  },
};

function predicateOf(records: Records, def: TableRecord): TableRecord | undefined {
  const predicate = records.isA(def, "Pred") ? def : records.record(def, "predicate");
  return predicate && ["CPred", "CombinedPred"].some((name) => records.isA(predicate, name)) ? predicate : undefined;
}

function conditionFact(records: Records, def: TableRecord): Partial<Fact> {
  const predicate = records.isA(def, "Pred") ? def : records.record(def, "predicate");
  if (!predicate) return {};
  const condition = conditionOf(records, predicate);
  return "code" in condition ? condition : { note: [`has no C++ expression: ${condition.fault}`], isWarning: true };
}

function roleOf(records: Records, { constraint }: OpPart): string {
  if (constraint && records.isA(constraint, "Property")) return "Properties";
  return constraint && records.isA(constraint, "AttrConstraint") ? "Attributes" : "Operands";
}

function partFact(database: Database, op: TableRecord, field: string, part: OpPart): Fact {
  const records = recordsOf(database);
  const { name, constraint, summary, decorators } = part;
  const fact = { label: name && `$${name}`, source: sourceOf(database, op, field) };
  if (!constraint) return { ...fact, text: ["is no constraint"], isWarning: true };
  const fallback = records.text(constraint, "defaultValue");
  const isOptional = records.isA(constraint, "Optional") || records.number(constraint, "isOptional") === 1;
  const isVariadic = ["VariadicRegion", "VariadicSuccessor"].some((className) => records.isA(constraint, className));
  const words = [
    isOptional && "optional",
    isVariadic && "variadic",
    // That of a `Variadic` ends in mid-sentence if its type has none.
    records.text(constraint, "summary")?.replace(/ of $/, ""),
    fallback && `by default ${fallback}`,
    summary,
  ];
  return {
    ...fact,
    text: [mention(database, constraint)],
    note: [words.filter(Boolean).join("; "), ...decorators.flatMap((each) => ["; ", mention(database, each)])],
    ...conditionFact(records, constraint),
  };
}

function traitFact(database: Database, reached: Reached): Fact {
  const records = recordsOf(database);
  const fact = reachedFact(database, reached);
  const summary = records.isA(reached.record, "PredTrait") ? records.text(reached.record, "summary") : undefined;
  if (summary === undefined) return fact;
  const note = [summary, ...(fact.note ? ["; ", ...fact.note] : [])];
  return { ...fact, note, ...conditionFact(records, reached.record) };
}

function verifierFacts(database: Database, op: TableRecord): Fact[] {
  return Object.entries({ hasVerifier: "verify()", hasRegionVerifier: "verifyRegions()" })
    .filter(([field]) => recordsOf(database).number(op, field) === 1)
    .map(([field, method]) => ({
      text: [method],
      note: ["may refuse more than the records say"],
      source: sourceOf(database, op, field),
    }));
}
