// Fields that no def has, but that a language works out: `latency@neoverse-v2`. Each is a whole path.
import { memoize } from "../../context/memoize.ts";
import { didYouMean } from "../../context/near-names.ts";
import type { Database } from "../database.ts";
import type { ComputedField } from "../model.ts";
import { typeOf, type FieldType } from "./field-types.ts";
import { MadeValue, references } from "./made-values.ts";
import type { Reached } from "./paths.ts";
import { QueryError, type Path } from "./syntax.ts";

export function computedFields({ model }: Database): ReadonlyMap<string, ComputedField> {
  return new Map(model.computedFields?.().map((field) => [field.name, field]));
}

export function computedFollower(database: Database, path: string): (def: object) => Reached | undefined {
  const { model } = database;
  const field = database.index(computedFields).get(path);
  if (!field) return () => undefined;
  const numberValue = memoize((number: number) => new MadeValue({ kind: "int", value: BigInt(number) }));
  const known = new Map<string, Reached>();
  return (def) => {
    const items = model.failures?.causeIn(def) ? [] : field.valuesOf(def);
    if (items.length === 0) return undefined;
    const key = items.map((item) => (typeof item === "number" ? item : model.nameOf(item))).join();
    const reached = known.get(key) ?? {
      values: items.map((item) => (typeof item === "number" ? numberValue(item) : database.index(references)(item))),
      isList: items.length > 1 || field.type.startsWith("list"),
    };
    known.set(key, reached);
    return reached;
  };
}

/** Throws a `QueryError` if there is no such field, or if no def could have a value in it. */
export function checkComputed(database: Database, { text, start }: Path): FieldType[] {
  const fields = database.index(computedFields);
  const field = fields.get(text);
  if (field && field.whyEmpty === undefined) {
    const type = typeOf(database.model, field.type);
    return [type.item ?? type];
  }
  const example = [...fields.values()].find(({ whyEmpty }) => whyEmpty === undefined);
  const advice = didYouMean(text, fields.keys()) || (example ? `, such as '${example.name}'` : "");
  const message = field?.whyEmpty ?? `'${text}' is none of the fields that are worked out${advice}`;
  throw new QueryError("unknown-name", message, { start, end: start + text.length });
}
