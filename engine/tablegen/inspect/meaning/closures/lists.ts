// Any list of records, flattened in either direction.
import { findSlot } from "../../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../../inspect/database.ts";
import { compareNames } from "../../../../inspect/query/def-list.ts";
import { QuestionError } from "../../../../inspect/question.ts";
import type { TableRecord } from "../../../records/record.ts";
import { mention, routeNote } from "../facts.ts";
import { recordsOf } from "../records.ts";
import { sourceOf } from "../source.ts";
import type { Fact, FactSection } from "../../../../inspect/views/view.ts";
import { fieldsHolding, flatten, flattenBackwards, heldClass, routeOf, stepsAfter, type Reached } from "./flatten.ts";

export interface Closure {
  readonly title: string;
  /** Its name in JSON. */
  readonly key: string;
  readonly reached: readonly Reached[];
}

export function flattenField(database: Database, record: TableRecord, field: string): Closure {
  const { model } = recordsOf(database);
  const declaration = model.fieldsOf(record)[findSlot(model, record, field)];
  const className = heldClass(database, declaration);
  if (className === undefined) {
    throw new QuestionError(`'${field}' is of type ${declaration.type}, and only records can be flattened`);
  }
  const steps = stepsAfter(database, className, field);
  const title = steps.length === 0 ? field : `${field}, then ${steps.join(" and ")}`;
  return { title, key: field, reached: flatten(database, record, field, steps) };
}

/** For each field that leads to the def when it is flattened, the defs in which it does. */
export function holdersOf(database: Database, def: TableRecord): Closure[] {
  const { model } = recordsOf(database);
  return model.superclassesOf(def).flatMap((superclass) => {
    const className = model.nameOf(superclass);
    return [...fieldsHolding(database, className)].sort(compareNames).flatMap((field) => {
      const steps = stepsAfter(database, className, field);
      const reached = flattenBackwards(database, def, { className, field, steps });
      return reached.length === 0 ? [] : [{ title: `In ${field}`, key: field, reached }];
    });
  });
}

export function closureSection(database: Database, { title, reached }: Closure, limit = Infinity): FactSection {
  const facts = reached.slice(0, limit).map((each) => reachedFact(database, each));
  if (facts.length === reached.length) return { title, facts };
  const rest = { text: [`and ${reached.length - limit} more`], note: ["tdscope members --reverse lists them all"] };
  return { title, facts: [...facts, rest], count: reached.length };
}

export function reachedFact(database: Database, reached: Reached): Fact {
  return {
    text: [mention(database, reached.record)],
    note: routeNote(database, routeOf(reached)),
    source: sourceOf(database, reached.holder, reached.field),
  };
}
