import * as v from "valibot";
import type { Database, Work } from "../database.ts";
import { forQuery, withExtras } from "../extras.ts";
import { completePath, completeQuery } from "../query/complete.ts";
import { defList } from "../query/def-list.ts";
import { queryExamples } from "../query/examples.ts";
import { matchQuery } from "../query/match.ts";
import { parseQuery } from "../query/parse.ts";
import { countLayouts } from "../query/paths.ts";
import { QueryError } from "../query/syntax.ts";
import { question, slowQuestion } from "../question.ts";
import { checkColumn } from "./columns.ts";
import { exportDefs } from "./export.ts";
import { EXPORT_FORMATS } from "./formats.ts";
import { ownQuery } from "./own-query.ts";
import { defPage } from "./page.ts";
import { pageEntries } from "./paging.ts";
import { valueCounts } from "./value-counts.ts";
import { rowsOf, viewSchema, type View } from "./view.ts";

const view = v.optional(viewSchema, {});
const columns = v.optional(v.array(v.string()), []);
const cellLength = v.optional(v.pipe(v.number(), v.minValue(1), v.maxValue(10_000)), 240);

export const tableQuestions = {
  defPage: slowQuestion(v.object({ view, columns, cellLength, ...pageEntries }), function* (database, args) {
    return yield* defPage(yield* forQuery(database, args.view.query), args);
  }),

  ownQuery: question(v.object({ opened: v.string() }), (database, { opened }) => ownQuery(database, opened)),

  /** Builds what the first keystrokes would otherwise wait for. */
  prepareQueries: slowQuestion(v.object({}), function* (database) {
    for (const query of ["a", "is:"]) {
      yield 0.5;
      yield* completeQuery(database, query, query.length);
    }
    yield* matchQuery(database, parseQuery("a"));
  }),

  /** Where a def is in a view, or -1. */
  defRowIndex: slowQuestion(v.object({ view, name: v.string() }), function* (own, args) {
    const database = yield* forQuery(own, args.view.query);
    const { ids } = yield* rowsOf(database, args.view);
    const def = database.model.findDef(args.name);
    return def ? ids.indexOf(database.index(defList).defs.indexOf(def)) : -1;
  }),

  valueCounts: slowQuestion(
    v.object({ view, column: v.string(), filter: v.optional(v.string(), "") }),
    function* (database, args) {
      return yield* valueCounts(yield* forQuery(database, args.view.query), args.view, args.column, args.filter);
    },
  ),

  /** Why a column is empty for every def. A stored one may be of a field that is gone. */
  columnProblem: slowQuestion(v.object({ column: v.string() }), function* (database, args) {
    try {
      const mayBeExtra = database.model.extras?.mayHaveField(/\w+/.exec(args.column)?.[0] ?? "");
      yield* checkColumn(mayBeExtra ? yield* withExtras(database) : database, args.column);
      return null;
    } catch (error) {
      if (error instanceof QueryError) return error.message;
      throw error;
    }
  }),

  /** The fields of the defs in a view, or after a dot those of the defs that a field names. */
  completeColumn: slowQuestion(v.object({ view, typed: v.string() }), function* (own, args) {
    const database = yield* forQuery(own, args.view.query);
    const layouts = countLayouts(database.model, yield* defsIn(database, args.view));
    return (yield* completePath(database, args.typed, layouts)).slice(0, 300);
  }),

  completeQuery: slowQuestion(v.object({ query: v.string(), cursor: v.number() }), function* (database, args) {
    return yield* completeQuery(yield* forQuery(database, args.query), args.query, args.cursor);
  }),

  queryExamples: question(v.object({}), (database) => database.index(queryExamples)),

  exportDefs: slowQuestion(v.object({ view, columns, format: v.picklist(EXPORT_FORMATS) }), function* (database, args) {
    return yield* exportDefs(yield* forQuery(database, args.view.query), args.view, args.columns, args.format);
  }),
};

function* defsIn(database: Database, shown: View): Work<object[]> {
  const { defs } = database.index(defList);
  return Array.from((yield* rowsOf(database, shown)).ids, (id) => defs[id]);
}
