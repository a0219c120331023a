import type { Database, Work } from "../database.ts";
import { datumOf, type Datum } from "../query/data.ts";
import { defList, type DefSet } from "../query/def-list.ts";
import { follower } from "../query/paths.ts";
import { runQuery, type Doubts } from "../query/run.ts";
import { QueryError, QueryTooCostly, type QueryProblem } from "../query/syntax.ts";
import { checkColumn, CLASS_COLUMN, columnFor } from "../table/columns.ts";
import type { ProjectQuestion, ProjectRow } from "./question.ts";
import { joinRows, rootRows, type RowFilter, type RootRow } from "./rows.ts";

export interface ProjectQuery extends RowFilter {
  readonly query: string;
  readonly columns: readonly string[];
  /** A column whose values make one more cell, a list, for the caller to count. */
  readonly counted?: string;
}

/** A fault in the query or in a column, whichever `text` is. */
export class ProjectQueryError extends QueryError {
  constructor(
    { kind, message, start, end }: Fault,
    readonly text: string,
  ) {
    super(kind, message, { start, end });
  }
}

interface Fault extends QueryProblem {
  readonly kind: QueryError["kind"];
  readonly text: string;
}

interface QueryPart {
  readonly rows: readonly RootRow[];
  /** By term or column: why this root does not understand it. That is a fault only if no root does. */
  readonly doubts: ReadonlyMap<string, Fault>;
  /** Why this root has no answer at all. */
  readonly fault?: Fault;
}

export const projectQuery: ProjectQuestion<ProjectQuery, QueryPart, ProjectRow[]> = {
  name: "query",

  *ofRoot(database, args, folder) {
    const { query, columns, counted } = args;
    const faultOf = (error: QueryError, text: string): Fault => ({ ...error.problem, kind: error.kind, text });
    const doubts = new Map<string, Fault>();
    for (const path of counted === undefined ? columns : [...columns, counted]) {
      try {
        yield* checkColumn(database, path);
      } catch (error) {
        if (!(error instanceof QueryError)) throw error;
        if (error instanceof QueryTooCostly) return { rows: [], doubts, fault: faultOf(error, path) };
        doubts.set(`column ${path}`, faultOf(error, path));
      }
    }
    try {
      const ofTerms: Doubts = new Map();
      const { matches } = yield* runQuery(database, query, ofTerms);
      for (const [term, error] of ofTerms) doubts.set(term, faultOf(error, query));
      return { rows: yield* rowsOf(database, matches, args, folder), doubts };
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      return { rows: [], doubts, fault: faultOf(error, query) };
    }
  },

  join(parts) {
    const fault = parts.find(({ part }) => part.fault)?.part.fault ?? commonDoubt(parts.map(({ part }) => part));
    if (fault) throw new ProjectQueryError(fault, fault.text);
    return joinRows(parts.map(({ root, part }) => ({ root, part: part.rows })));
  },
};

function rowsOf(database: Database, matches: DefSet, args: ProjectQuery, folder: string): Work<RootRow[]> {
  const defs = database.index(defList).defs.filter((_, id) => matches[id]);
  const cells = args.columns.map((path) => columnFor(database, path).datum);
  if (args.counted !== undefined) cells.push(countedValues(database, args.counted));
  return rootRows(database, defs, args, folder, (def) => cells.map((cell) => cell(def)));
}

function countedValues(database: Database, path: string): (def: object) => Datum | undefined {
  const { model } = database;
  if (path === CLASS_COLUMN) return (def) => model.superclassesOf(def).map((each) => model.nameOf(each));
  const reach = follower(database, path);
  return (def) => reach(def)?.values.map((value) => datumOf(database, value));
}

/** In the words of the root that understood most of it, or that has a near name to offer. */
function commonDoubt(parts: readonly QueryPart[]): Fault | undefined {
  const subject = [...parts[0].doubts.keys()].find((each) => parts.every(({ doubts }) => doubts.has(each)));
  if (subject === undefined) return undefined;
  const hasAdvice = ({ message }: Fault): number => Number(message.includes(";"));
  return parts
    .map(({ doubts }) => doubts.get(subject) as Fault)
    .sort((left, right) => right.start - left.start || hasAdvice(right) - hasAdvice(left))[0];
}
