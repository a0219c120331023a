// What shared code knows of a language. Each language's folder has a language.ts that fills this in.
import type { ByteString } from "../context/bytes.ts";
import type { Context, ContextOptions, UpdateReport } from "../context/context.ts";
import type { Diagnostic } from "../context/diagnostics.ts";
import type { RecordKey } from "./browse/record-ref.ts";
import type { Database } from "./database.ts";
import type { LintRule } from "./lint/rule.ts";
import type { RecordModel } from "./model.ts";
import type { ProjectQuestion } from "./project/question.ts";
import type { QuestionTable } from "./question.ts";
import type { SourceModel } from "./source/model.ts";
import type { Views } from "./views/view.ts";
import type { CauseModel } from "./why/model.ts";

export interface Words {
  /** The language itself, in a sentence. */
  readonly language: string;
  readonly def: string;
  readonly class: string;
  readonly classes: string;
}

/** What a language can do. A descriptor spreads this, and switches on what it has. */
export const NO_CAPABILITIES = Object.freeze({
  /** A file has includes, defines and an LLVM version, and may be a part of a root. These are discovered. */
  setup: false as boolean,
  /**
   * A def has a name of its own as a rule. An anonymous one is then a part of the values that name it, and can be
   * hidden. Without this a name is only a number, and a def is known by its label.
   */
  namedDefs: false as boolean,
  /** The user writes the classes, with their parents and template arguments. */
  inheritance: false as boolean,
  /** Each record has a history: its origin, its timeline, the writes and steps of its fields, and its `let`s. */
  histories: false as boolean,
  /** The user can evaluate expressions against a load. */
  expressions: false as boolean,
  /** Lists of defs can be flattened, and a def is found by its other names. */
  meaning: false as boolean,
  /** An edit is evaluated without a whole load, so it can be tried as it is typed. */
  updates: false as boolean,
  /** An editor gets outlines, completion, lenses and fixes, beside the names and problems that every language has. */
  editing: false as boolean,
  /** Defs may be instructions, whose words can be decoded. */
  encodings: false as boolean,
  /** Each def is a uniqued node, with a story, a neighbourhood, and uses outside the records. */
  uniquing: false as boolean,
});
export type Capabilities = typeof NO_CAPABILITIES;

/** The part of a descriptor that is plain data, and so can go to another thread or process. */
export interface LanguageFacts {
  readonly name: string;
  readonly words: Words;
  readonly can: Capabilities;
}

/** Every command loads every descriptor, so a descriptor imports its language's code only when that is asked for. */
export interface Language extends LanguageFacts {
  /** In lower case, with the dot. The first is the one that a file dialog offers. */
  readonly extensions: readonly string[];
  /** Whether a file with no known extension, or a pipe, is in this language. */
  recognizes?(text: ByteString): boolean;
  /** Whether a load recurses as deeply as its input says, and so may need a thread with a deep stack. */
  readonly isRecursive: boolean;

  evaluator(): Promise<Evaluator>;
  explainer(): Promise<Explainer>;
  sourceModel(): Promise<SourceModel>;
  /** Those that only this language answers. */
  questions(): Promise<QuestionTable>;
  /** Those of its own that all the roots of a folder answer together. */
  projectQuestions?(): Promise<readonly ProjectQuestion[]>;
  /** For a language with `histories`. */
  verifier?(): Promise<(database: Database) => Verification>;
  /** The same: what ties a change to the edit that made it. */
  causeModel?(): Promise<CauseModel>;
  /** Without them, `lint` says that it checked nothing. */
  lintRules?(): Promise<readonly LintRule[]>;
  /** What its defs mean to those who read them. */
  views?(): Promise<Views>;
  /** For a language with `expressions`. */
  calculator?(): Promise<Calculator>;
}

export function factsOf({ name, words, can }: LanguageFacts): LanguageFacts {
  return { name, words, can };
}

/** All but `dump` is for a language with `setup`. */
export interface EvaluateOptions extends ContextOptions {
  readonly includeDirs?: readonly string[];
  /** Gives the path of an include, in place of the working folder and `includeDirs`. */
  readonly findInclude?: (name: string, includer: string) => string | undefined;
  readonly defines?: readonly string[];
  readonly llvmVersion?: number;
  /** See `LoadRequest`. */
  readonly dump?: number;
}

export interface Evaluator {
  /** Bad input never throws: the context then holds the diagnostics, and what was defined before them. */
  evaluate(path: string, options: EvaluateOptions): { readonly context: Context; readonly model: RecordModel };
  /**
   * Brings the context of an updatable load up to date with its files, and gives its new model. Nothing if that takes
   * a fresh load. Either way, the database is of no more use.
   */
  update?(
    database: Database,
    path: string,
    options: EvaluateOptions,
  ): { model: RecordModel; report: UpdateReport } | undefined;
  /** Every record, as the language's own tools print them. */
  print(database: Database, write: (bytes: ByteString) => void): void;
  printJson?(database: Database, write: (bytes: ByteString) => void): void;
}

export interface ExplainChoice {
  readonly all?: boolean;
  readonly depth?: number;
  /** This and all below need `histories`. */
  readonly step?: string;
  readonly part?: string;
  readonly timeline?: boolean;
  /** Looks for lets that miss the record even if the field does not have its default. */
  readonly whyNot?: boolean;
  /** `NAME:LINE`, for the lets on that line instead. */
  readonly letAt?: string;
}

/** Gives the two forms of what `tdscope explain` says of `RECORD[.FIELD]`. */
export type Explainer = (
  database: Database,
  operand: string,
  choice?: ExplainChoice,
) => { text(): string; json(): object };

/** Evaluates an expression, and leaves the database as it was. What `use` is given is good only until it returns. */
export type Calculator = <Result>(
  database: Database,
  expression: string,
  inside: RecordKey | undefined,
  use: (calculation: Calculation) => Result,
) => Result;

export interface Calculation {
  /** Also knows the expression's text, and the records that it made. */
  readonly database: Database;
  /** None after an error, nor a type. */
  readonly value: object | undefined;
  readonly type: string | undefined;
  readonly instances: readonly object[];
  readonly diagnostics: readonly Diagnostic[];
  /** As those of an explanation's JSON. */
  steps(depth?: number): readonly object[];
}

/** The result of replaying every record. */
export interface Verification {
  readonly records: number;
  readonly fields: number;
  readonly mismatches: readonly {
    readonly record: string;
    readonly field: string;
    readonly stored: string;
    readonly replayed: string;
  }[];
}
