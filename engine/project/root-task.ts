// What a thread does with one root of a folder. It keeps nothing, so it can go on to the next.
import type { Diagnostic } from "../context/diagnostics.ts";
import type { Sources } from "../context/sources.ts";
import type { LoadRequest } from "../host/setup.ts";
import { locate } from "../inspect/location.ts";
import type { DiffWanted } from "./diff-root.ts";

/** What holds for every root of a folder. */
export interface ProjectSetup {
  /** Its path is the folder. Its other choices are those of each root. */
  readonly request: LoadRequest;
  readonly discovery: boolean;
}

export type RootTask = QuestionTask | DiffTask;

export interface QuestionTask extends ProjectSetup {
  readonly root: string;
  /** The name of a `ProjectQuestion`. */
  readonly question: string;
  readonly args: unknown;
}

export interface DiffTask extends ProjectSetup {
  readonly root: string;
  readonly commits: Commits;
  readonly diff: DiffWanted;
}

export interface Commits {
  readonly from: string;
  /** Nothing for the working tree. */
  readonly to: string | undefined;
}

export interface RootFailure {
  readonly root: string;
  /** Of the first error. */
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  readonly errors: number;
  /** In a comparison. */
  readonly side?: "old" | "new";
  readonly ranOutOfMemory?: boolean;
}

export type RootOutcome<Part = unknown> = { readonly files: readonly string[] } & (
  { readonly root: string; readonly part: Part; readonly failure?: undefined } | { readonly failure: RootFailure }
);

export function requestForRoot({ request, root }: RootTask): LoadRequest {
  return { ...request, path: root };
}

export function failureOf(root: string, diagnostics: readonly Diagnostic[], sources: Sources): RootFailure | undefined {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length === 0) return undefined;
  const { file, line, column } = locate(sources, errors[0].position) ?? {};
  const ranOutOfMemory = errors.some(({ limit }) => limit === "memoryBytes") || undefined;
  return { root, message: errors[0].text, file, line, column, errors: errors.length, ranOutOfMemory };
}
