// The package's public types. They import nothing, so that the engine's own types can change freely.

export interface LoadOptions {
  /** Searched before any discovered folder, as `-I`. */
  readonly includeDirs?: readonly string[];
  /** Names for `#ifdef`, as `-D`. */
  readonly defines?: readonly string[];
  /** A major version, as `--llvm`. */
  readonly llvmVersion?: number;
  /** Which dump of a log of passes, from 1, as `--dump`. */
  readonly dump?: number;
  /** The file to evaluate, as `--root`. */
  readonly root?: string;
  /** Contents by path, which take the place of the disk's. The paths need not exist. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
  /** `false` is `--no-discovery`. */
  readonly discovery?: boolean;
}

/** One load. It shares nothing with any other, and all that it returns is plain data. */
export interface Database {
  readonly language: "tablegen" | "metadata";
  /** Whether the load had no error. After one, the database holds all that could be made, and what failed. */
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
  readonly setup: Setup;
  /** Every file that was read, the root first. */
  readonly files: readonly string[];

  /** In the order of creation. */
  defNames(): string[];
  classNames(): string[];
  /** Nothing if there is no such def. */
  getDef(name: string): RecordInfo | undefined;
  getClass(name: string): RecordInfo | undefined;
  /** The error because of which no whole def or class has this name, if one may be to blame. */
  whyNotMade(name: string): NotMade | undefined;
  /** The defs that match, by name. A column is a field or a dotted path; a def that lacks it has no such key. */
  query(query: string, columns?: readonly string[]): QueryRow[];
  /** The fields of defs that refer to this def, also through lists, dags and anonymous records. */
  usedBy(name: string): Use[];
  /** What `tdscope explain --json` says of `RECORD`, `RECORD.FIELD` or `class:NAME.FIELD`. */
  explain(subject: string, options?: ExplainOptions): Explanation;
  /** The same, as `tdscope explain` prints it. */
  explainAsText(subject: string, options?: ExplainOptions): string;
  /** The value of a TableGen expression. It changes nothing. A fault in it does not throw: see `ok`. */
  evaluate(expression: string, options?: EvaluateOptions): Evaluation;
  /** What the name at a place means. Nothing if there is no name there. */
  definitionAt(place: Place): Definition | undefined;
  /** Every mention of what the name at a place means, its definition included. */
  referencesAt(place: Place): Location[];
  /**
   * Follows an edit, in place: these contents lie over the disk from now on, and other files are read again if they
   * have changed. Only what the changes can affect is evaluated.
   */
  update(files?: UpdatedFiles): Promise<Changes>;
  /** Lets the memory go, even while this object is held. Methods then throw; properties stay. */
  dispose(): void;
}

/** Contents by path. `null` goes back to the disk's file, or to none. */
export type UpdatedFiles = Readonly<Record<string, string | Uint8Array | null>>;

/** What an update changed, as `tdscope diff --json` lists it. */
export interface Changes {
  readonly added: readonly Change[];
  readonly removed: readonly Change[];
  readonly changed: readonly Change[];
  readonly reordered: readonly Change[];
  /** Missing because of an error. */
  readonly notMade: readonly Change[];
}

export interface Change {
  readonly name: string;
  /** `def`, `class`, `multiclass` and so on. */
  readonly kind: string;
  /** What an unnamed record is. */
  readonly label?: string;
  /** If it was renumbered. */
  readonly oldName?: string;
  readonly fields?: readonly FieldChange[];
  /** The message of the error because of which it was not made. */
  readonly cause?: string;
}

export interface FieldChange {
  readonly field: string;
  readonly before?: string;
  readonly after?: string;
  readonly types?: { readonly before: string; readonly after: string };
  /** If only anonymous records inside the value differ: their fields. */
  readonly within?: readonly FieldChange[];
}

/** What the load used, whether given or discovered. */
export interface Setup {
  readonly root: string;
  /** The other roots that include the file. If it was loaded alone, the first reading of this searches the project. */
  readonly otherRoots: readonly string[];
  readonly includeDirs: readonly string[];
  readonly defines: readonly string[];
  readonly llvmVersion: number;
}

/** A place in a file. Lines count from 1. Characters count UTF-16 units from 0, as editors do. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly character: number;
}

export interface Location extends Place {
  /** In bytes from 1, as compilers print it. */
  readonly column: number;
  readonly endLine: number;
  readonly endCharacter: number;
}

export interface Diagnostic {
  readonly severity: "error" | "warning" | "note";
  readonly code: string;
  readonly message: string;
  /** Nothing when the root itself cannot be read. */
  readonly location: Location | undefined;
  readonly notes: readonly { readonly message: string; readonly location: Location | undefined }[];
  /** The statements that it kept from being made, each by its first words, such as `defm ADD`. */
  readonly notMade?: readonly { readonly title: string; readonly location: Location | undefined }[];
}

/** The error that kept something from being made. */
export interface NotMade {
  readonly message: string;
  readonly location: Location | undefined;
}

export interface RecordInfo {
  readonly name: string;
  /** If an error cut the record short. Its fields are then not final. */
  readonly notMade?: NotMade;
  readonly isAnonymous: boolean;
  readonly location: Location | undefined;
  readonly parents: readonly string[];
  /** Direct and indirect. */
  readonly superclasses: readonly string[];
  readonly templateArguments: readonly TemplateArgument[];
  /** By name, in the order of declaration. */
  readonly fields: Readonly<Record<string, Field>>;
}

export interface TemplateArgument {
  readonly name: string;
  readonly type: string;
  /** The default, as printed. */
  readonly default: string | undefined;
}

export interface Field {
  readonly type: string;
  readonly value: Value;
  /** The value as LLVM's tools print it. */
  readonly text: string;
  /** The class that first declares it; nothing if the def's own body does. */
  readonly declaredIn: string | undefined;
  /** Of the declaration. */
  readonly location: Location | undefined;
}

/** `null` is `?`. A `bit` and an `int` are a `bigint`, since they have up to 64 bits. */
export type Value =
  | null
  | bigint
  | string
  | readonly Value[]
  | { readonly kind: "record"; readonly name: string }
  /** Least significant first. A string is a reference, such as `rd{3}`. */
  | { readonly kind: "bits"; readonly bits: readonly (0 | 1 | null | string)[] }
  | { readonly kind: "dag"; readonly operator: DagPart; readonly arguments: readonly DagPart[] }
  /** Not resolved, as in a class. */
  | { readonly kind: "expression"; readonly text: string };

export interface DagPart {
  readonly value: Value;
  /** Without its `$`. */
  readonly name: string | undefined;
}

export interface QueryRow {
  readonly name: string;
  /** If an error cut the def short. */
  readonly notMade?: NotMade;
  readonly columns: Readonly<Record<string, Cell>>;
}

/** As `Value`, but flat: a record is its name, fully set bits are their number, and anything else is printed. */
export type Cell = null | bigint | string | readonly Cell[];

export interface ExplainOptions {
  /** Opens this many levels of steps, instead of as many as stay readable. */
  readonly depth?: number;
}

export interface EvaluateOptions extends ExplainOptions {
  /** A def or class whose fields and template arguments the expression can name, as `--in`. */
  readonly in?: string;
  /** Whether to give the steps. */
  readonly steps?: boolean;
}

export interface Evaluation {
  /** Without this there is no type, value or text. */
  readonly ok: boolean;
  readonly type: string | undefined;
  readonly value: Value | undefined;
  /** The value as LLVM's tools print it. */
  readonly text: string | undefined;
  /** The `Class<args>` records that only this expression made, which `getDef` does not know. */
  readonly instances: readonly (RecordInfo & { readonly label: string })[];
  /** A place in the expression has the file `<expression>`. */
  readonly diagnostics: readonly Diagnostic[];
  readonly steps: readonly Step[];
}

export interface Explanation {
  readonly record: string;
  /** If an error cut the record short. */
  readonly notMade?: { readonly message: string; readonly file?: string; readonly line?: number };
  /** `null` for a whole record, as is the value for TableGen. The value is as printed. */
  readonly field: string | null;
  readonly value: string | null;
  /** Outermost first, the def last. */
  readonly origin: readonly (SourceLine & { readonly kind: string; readonly name: string })[];
  /** Latest first. */
  readonly writes: readonly Write[];
  /** In order. The last one's `after` is the value. */
  readonly steps: readonly Step[];
}

/** `null` only for a metadata node that no text spells out. */
export interface SourceLine {
  readonly file: string | null;
  readonly line: number | null;
}

export interface Write extends SourceLine {
  readonly kind: string;
  /** The value as written. */
  readonly text: string;
  readonly wins: boolean;
  /** For a slice, the indexes written. */
  readonly bits: readonly number[] | null;
}

export interface Step extends SourceLine {
  readonly kind: string;
  readonly before: string;
  readonly after: string;
  readonly steps: readonly Step[];
}

export interface Definition {
  /** Such as `class`, `multiclass`, `def`, `field`, `argument`, `defvar`, `file` or `node`. */
  readonly kind: string;
  readonly name: string;
  /** Where it is defined. */
  readonly location: Location;
}

export interface Use {
  /** If an error cut the def short. */
  readonly notMade?: NotMade;
  readonly def: string;
  /** For a template argument that no field of the def holds, its qualified name: `Class:name`. */
  readonly field: string;
}
