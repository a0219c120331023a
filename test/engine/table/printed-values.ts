import { expect } from "vitest";
import { plainText, valueText } from "../../../engine/inspect/browse/value-text.ts";
import { finish, type Database } from "../../../engine/inspect/database.ts";
import { defList } from "../../../engine/inspect/query/def-list.ts";
import { runQuery } from "../../../engine/inspect/query/run.ts";
import { ask } from "./databases.ts";

/** After `=`, a field's value finds its def and after `!=` it does not, as `records` prints it and as the window does. */
export function expectFoundByValue(database: Database, def: object, slot: number) {
  const { model } = database;
  const id = database.index(defList).defs.indexOf(def);
  const value = model.valuesOf(def)[slot];
  const finds = (query: string) => {
    try {
      return finish(runQuery(database, query)).matches[id] === 1;
    } catch (error) {
      return String(error);
    }
  };
  for (const text of new Set([model.print(value), plainText(valueText(model, value, Infinity))])) {
    const [equal, unequal] = ["=", "!="].map((operator) => model.fieldsOf(def)[slot].name + operator + text);
    expect(finds(equal), equal).toBe(true);
    expect(finds(unequal), unequal).toBe(false);
    expect(finds(`(${equal} or ${equal}) -${unequal}`), `${equal}, among other terms`).toBe(true);
  }
}

/** Each value in a column's list has a term that finds as many defs as are counted for it. */
export function expectExactTerms(database: Database, column: string, most = Infinity) {
  for (const { term, count } of ask(database, "valueCounts", { column }).rows.slice(0, most)) {
    const { total, error } = ask(database, "defPage", { view: { query: term }, count: 0 });
    expect(error ?? total, term).toBe(count);
  }
}
