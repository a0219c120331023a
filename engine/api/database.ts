import { describeStatement, notMadeByCause } from "../inspect/browse/not-made.ts";
import { markState } from "../inspect/compare/earlier-state.ts";
import type { Database as EngineDatabase } from "../inspect/database.ts";
import { pathsOf } from "../inspect/file-paths.ts";
import type { Calculator, Explainer } from "../inspect/language.ts";
import { QuestionError } from "../inspect/question.ts";
import type { SourceModel } from "../inspect/source/model.ts";
import { definitionAt, referencesAt } from "../inspect/source/names.ts";
import type { LoadResult } from "../load.ts";
import { changesSince } from "./changes.ts";
import { TdscopeError } from "./error.ts";
import { describeDiagnostic, evaluate } from "./evaluation.ts";
import type { Loader } from "./loader.ts";
import { cursorAt } from "./navigation.ts";
import { describeNotMade, describeRecord } from "./records.ts";
import { queryRows, usesOf } from "./search.ts";
import type {
  Changes,
  Database,
  Definition,
  Diagnostic,
  EvaluateOptions,
  Evaluation,
  ExplainOptions,
  Explanation,
  Location,
  NotMade,
  Place,
  QueryRow,
  RecordInfo,
  Setup,
  UpdatedFiles,
  Use,
} from "./types.ts";

const KINDS = ["def", "class"] as const;

export class LoadedDatabase implements Database {
  readonly language: Database["language"];
  ok!: boolean;
  diagnostics!: readonly Diagnostic[];
  setup!: Setup;
  files!: readonly string[];
  #open: { readonly loader: Loader; loaded: LoadResult } | undefined;
  #lastUpdate: Promise<unknown> = Promise.resolve();
  readonly #explain: Explainer;
  readonly #source: SourceModel;
  readonly #calculate: Calculator | undefined;

  constructor(loader: Loader, loaded: LoadResult, explain: Explainer, source: SourceModel, calculate?: Calculator) {
    this.#open = { loader, loaded };
    this.#explain = explain;
    this.#source = source;
    this.#calculate = calculate;
    this.language = loaded.database.language.name as Database["language"];
    this.#describe(loaded);
  }

  update(files: UpdatedFiles = {}): Promise<Changes> {
    const update = this.#lastUpdate.then(async () => {
      const open = this.#unlessDisposed();
      open.loader.put(files);
      const earlier = markState(open.loaded.database);
      open.loaded = await open.loader.load(open.loaded);
      this.#describe(open.loaded);
      return this.#ask((database) => changesSince(earlier, database));
    });
    this.#lastUpdate = update.then(
      () => undefined,
      () => undefined,
    );
    return update;
  }

  defNames(): string[] {
    return this.#ask(({ model }) => model.defs.map((def) => model.nameOf(def)));
  }

  classNames(): string[] {
    return this.#ask(({ model }) => model.classes.map((record) => model.nameOf(record)));
  }

  getDef(name: string): RecordInfo | undefined {
    return this.#ask((database) => describeIfFound(database, database.model.findDef(name)));
  }

  getClass(name: string): RecordInfo | undefined {
    return this.#ask((database) => describeIfFound(database, database.model.findClass(name)));
  }

  whyNotMade(name: string): NotMade | undefined {
    return this.#ask((database) => {
      const { model } = database;
      const kinds = model.findDef(name) ? (["def"] as const) : model.findClass(name) ? (["class"] as const) : KINDS;
      const cause = kinds.map((kind) => model.failures?.absenceOf(kind, name)?.cause).find(Boolean);
      return cause && describeNotMade(database, cause);
    });
  }

  query(query: string, columns: readonly string[] = []): QueryRow[] {
    return this.#ask((database) => queryRows(database, query, columns));
  }

  usedBy(name: string): Use[] {
    return this.#ask((database) => usesOf(database, name));
  }

  explain(subject: string, { depth }: ExplainOptions = {}): Explanation {
    return this.#ask((database) => this.#explain(database, subject, { depth }).json() as Explanation);
  }

  explainAsText(subject: string, { depth }: ExplainOptions = {}): string {
    return this.#ask((database) => this.#explain(database, subject, { depth }).text());
  }

  evaluate(expression: string, options: EvaluateOptions = {}): Evaluation {
    return this.#ask((database) => evaluate(this.#calculate, database, expression, options));
  }

  definitionAt(place: Place): Definition | undefined {
    return this.#ask((database) => {
      const found = definitionAt(this.#source, database, cursorAt(database, place));
      return found && { kind: found.kind, name: found.name, location: found.definition };
    });
  }

  referencesAt(place: Place): Location[] {
    return this.#ask((database) => referencesAt(this.#source, database, cursorAt(database, place)));
  }

  dispose(): void {
    this.#open = undefined;
  }

  #describe(loaded: LoadResult): void {
    const { sources, diagnostics } = loaded.database.context;
    this.ok = diagnostics.errorCount === 0;
    this.setup = describeSetup(loaded);
    this.files = detached(pathsOf(loaded.database));
    this.diagnostics = diagnostics.all.map((diagnostic) => {
      const lost = loaded.database.index(notMadeByCause).get(diagnostic);
      return detached({
        ...describeDiagnostic(sources, diagnostic),
        ...(lost && { notMade: lost.map((statement) => describeStatement(sources, statement)) }),
      });
    });
  }

  #unlessDisposed(): { readonly loader: Loader; loaded: LoadResult } {
    if (!this.#open) throw new TdscopeError("this database has been disposed");
    return this.#open;
  }

  #ask<Answer>(question: (database: EngineDatabase) => Answer): Answer {
    const { database } = this.#unlessDisposed().loaded;
    if (database.isOutdated) throw new TdscopeError("this database is being updated; await that first");
    try {
      return detached(question(database));
    } catch (error) {
      if (error instanceof QuestionError) throw new TdscopeError(error.message);
      if (error instanceof RangeError) throw new TdscopeError(`the answer is too deep or too large: ${error.message}`);
      throw error;
    }
  }
}

function describeSetup({ setup, findOtherRoots }: LoadResult): Setup {
  const { root, includeDirs, defines, llvmVersion } = setup;
  let otherRoots: readonly string[] | undefined;
  return {
    ...detached({ root, includeDirs: includeDirs.map(({ path }) => path), defines, llvmVersion }),
    get otherRoots() {
      return (otherRoots ??= detached(findOtherRoots?.() ?? []));
    },
  };
}

function describeIfFound(database: EngineDatabase, record: object | undefined): RecordInfo | undefined {
  return record && describeRecord(database, record);
}

/** A copy. A name that the caller keeps would otherwise be a slice that keeps its whole source file alive. */
function detached<Data>(data: Data): Data {
  return structuredClone(data);
}
