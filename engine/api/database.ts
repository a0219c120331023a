import type { Database as EngineDatabase } from "../inspect/database.ts";
import { pathsOf } from "../inspect/file-paths.ts";
import type { Explainer } from "../inspect/language.ts";
import { locate } from "../inspect/location.ts";
import { QuestionError } from "../inspect/question.ts";
import type { SourceModel } from "../inspect/source/model.ts";
import { definitionAt, referencesAt } from "../inspect/source/names.ts";
import type { LoadResult } from "../load.ts";
import { TdscopeError } from "./error.ts";
import { cursorAt } from "./navigation.ts";
import { describeRecord } from "./records.ts";
import { queryRows, usesOf } from "./search.ts";
import type {
  Database,
  Definition,
  Diagnostic,
  ExplainOptions,
  Explanation,
  Location,
  Place,
  QueryRow,
  RecordInfo,
  Setup,
  Use,
} from "./types.ts";

export class LoadedDatabase implements Database {
  readonly language: Database["language"];
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
  readonly setup: Setup;
  readonly files: readonly string[];
  #database: EngineDatabase | undefined;
  readonly #explain: Explainer;
  readonly #source: SourceModel;

  constructor(loaded: LoadResult, explain: Explainer, source: SourceModel) {
    const { database } = loaded;
    const { sources, diagnostics } = database.context;
    this.#database = database;
    this.#explain = explain;
    this.#source = source;
    this.language = database.language.name as Database["language"];
    this.ok = diagnostics.errorCount === 0;
    this.setup = describeSetup(loaded);
    this.files = detached(pathsOf(database));
    this.diagnostics = diagnostics.all.map(({ severity, code, text, position, notes }) =>
      detached({
        severity,
        code,
        message: text,
        location: locate(sources, position),
        notes: notes.map((note) => ({ message: note.text, location: locate(sources, note.position) })),
      }),
    );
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
    this.#database = undefined;
  }

  #ask<Answer>(question: (database: EngineDatabase) => Answer): Answer {
    if (!this.#database) throw new TdscopeError("this database has been disposed");
    try {
      return detached(question(this.#database));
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
