import { TypeKind, type Type } from "../values/types.ts";
import { ARITHMETIC } from "./arithmetic.ts";
import { CASTS } from "./casts.ts";
import { COMPARISONS } from "./comparison.ts";
import { CONDITIONALS } from "./conditionals.ts";
import { CON, DAGS, GETDAGOP, SETDAGOP } from "./dags.ts";
import { ITERATION } from "./iteration.ts";
import { LISTCONCAT, LISTS } from "./lists.ts";
import { LOOKUPS } from "./lookups.ts";
import type { Operator } from "./operator.ts";
import { STRCONCAT, STRINGS } from "./strings.ts";

export const OPERATORS: ReadonlyMap<string, Operator> = new Map(
  [ARITHMETIC, COMPARISONS, STRINGS, LISTS, DAGS, CONDITIONALS, ITERATION, CASTS, LOOKUPS]
    .flat()
    .map((operator) => [operator.name, operator]),
);

/** The first version without the spellings in `RENAMED_OPERATORS`. */
export const RENAMING_VERSION = 22;

export const RENAMED_OPERATORS: ReadonlyMap<string, Operator> = new Map([
  ["!getop", GETDAGOP],
  ["!setop", SETDAGOP],
]);

/** What `let append` and `let prepend` use for a field of that type. */
export function joinOperatorFor({ kind }: Type): Operator | undefined {
  return kind === TypeKind.List
    ? LISTCONCAT
    : kind === TypeKind.String
      ? STRCONCAT
      : kind === TypeKind.Dag
        ? CON
        : undefined;
}
