import * as v from "valibot";
import { didYouMean } from "../../../context/near-names.ts";
import type { Position } from "../../../context/sources.ts";
import { locateSpan } from "../../../inspect/source/files.ts";
import { inOrder } from "../../../inspect/source/names.ts";
import type { Variable } from "../../records/namespace.ts";
import type { Multiclass } from "../../records/record.ts";
import { Token } from "../../syntax/tokens.ts";
import { Kind } from "../../values/value.ts";
import { commentAt } from "../../../inspect/browse/comment.ts";
import { describeCause, whyNotMade, type Cause } from "../../../inspect/browse/not-made.ts";
import type { Member } from "../../../inspect/browse/record-page.ts";
import { recordRef, type RecordRef } from "../../../inspect/browse/record-ref.ts";
import { valueText, type ValueText } from "../../../inspect/browse/value-text.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import { writtenText } from "../explain/written-text.ts";
import type { SourceLocation } from "../../../inspect/location.ts";
import { QuestionError } from "../../../inspect/question.ts";
import { TableGenModel } from "../model.ts";
import { tableGenOf } from "../open.ts";
import { madeBy, madeIndex, type MadeIndex } from "./made.ts";
import { excerpt, type Excerpt } from "../../../inspect/source/reference-page.ts";
import { tokenAt, type ScannedFile } from "./scanned-file.ts";
import { referencesTo, spanAt } from "./symbols.ts";

const LISTED_DEFS = 100;
const LISTED_ITEMS = 5_000;
const USE_LENGTH = 48;
const TEXT_LENGTH = 200;
const VALUE_LENGTH = 4_000;

export const symbolKeySchema = v.object({ kind: v.picklist(["multiclass", "defset", "variable"]), name: v.string() });
export type SymbolKey = v.InferOutput<typeof symbolKeySchema>;

interface Common {
  readonly location: SourceLocation;
  readonly comment: string | undefined;
  readonly uses: readonly Excerpt[];
}

export interface MulticlassPage extends Common {
  readonly kind: "multiclass";
  /** The error that cut it short. */
  readonly notMade?: Cause;
  /** Of its keyword, by which the list of all its defs is asked for. */
  readonly statement: SourceLocation;
  readonly templateArguments: readonly Member[];
  readonly parents: readonly { name: string; arguments: readonly Member[]; location: SourceLocation }[];
  /** Each `def` and `defm` in its body, with the number of defs that it made in all. */
  readonly statements: readonly { text: string; location: SourceLocation; defs: number }[];
  readonly defCount: number;
  readonly firstDefs: readonly RecordRef[];
}

export interface VariablePage extends Common {
  readonly kind: "defset" | "variable";
  readonly type: string;
  /** Only where it reads otherwise than the value. */
  readonly written: string | undefined;
  readonly value: ValueText;
  /** For a list. */
  readonly items?: { readonly count: number; readonly first: readonly ValueText[] };
}

/** The multiclasses, defsets and global defvars, in the order of definition. */
export function symbolNames(database: Database): SymbolKey[] {
  if (!(database.model instanceof TableGenModel)) return [];
  const { multiclasses, globals } = tableGenOf(database).context;
  return [
    ...Array.from(multiclasses.keys(), (name): SymbolKey => ({ kind: "multiclass", name })),
    ...Array.from(globals.values(), (variable): SymbolKey => ({ kind: kindOf(variable), name: variable.name.text })),
  ];
}

export function* symbolPage(database: Database, { kind, name }: SymbolKey): Work<MulticlassPage | VariablePage> {
  const { multiclasses, globals } = tableGenOf(database).context;
  const multiclass = kind === "multiclass" && multiclasses.get(name);
  if (multiclass) return multiclassPage(database, multiclass, yield* database.slowIndex(madeIndex));
  const variable = [...globals.values()].find((each) => each.name.text === name && kindOf(each) === kind);
  if (variable) return variablePage(database, variable);
  const names = symbolNames(database).flatMap((other) => (other.kind === kind ? [other.name] : []));
  const why = whyNotMade(database.model, kind === "multiclass" ? "class" : "def", name);
  throw new QuestionError(why ?? `there is no ${kind} named '${name}'${didYouMean(name, names)}`);
}

function multiclassPage(database: Database, multiclass: Multiclass, index: MadeIndex): MulticlassPage {
  const { model, context } = tableGenOf(database);
  const { scanned, index: nameIndex } = tokenAt(database, multiclass.position);
  const argumentsOf = (template: Multiclass): Member[] =>
    model.templateArgumentsOf(template).map(({ name, type, defaultValue, position }) => ({
      name,
      type,
      value: defaultValue && valueText(model, defaultValue),
      location: locateSpan(database, spanAt(database, position)),
    }));
  const defs = index.get(multiclass.position) ?? [];
  const cause = context.stopIn(multiclass);
  return {
    kind: "multiclass",
    ...(cause && { notMade: describeCause(context.sources, cause) }),
    ...common(database, "multiclass", multiclass.label, multiclass.position),
    statement: locateSpan(database, scanned.beside(nameIndex, -1) ?? scanned.tokens[nameIndex]),
    templateArguments: argumentsOf(multiclass),
    parents: multiclass.parents.map((use) => ({
      name: use.target.label,
      location: locateSpan(database, use),
      arguments: argumentsOf(use.target).map((member, at) => ({
        ...member,
        value: valueText(model, use.values[at]),
        isDefault: use.expressions[at] === undefined,
      })),
    })),
    statements: defsInBody(scanned, nameIndex).map(({ first, last }) => ({
      text: writtenText(
        context.sources,
        { start: scanned.tokens[first].start, end: scanned.tokens[last].end },
        TEXT_LENGTH,
      ),
      location: locateSpan(database, scanned.tokens[first]),
      defs: madeBy(index, scanned, first)?.length ?? 0,
    })),
    defCount: defs.length,
    firstDefs: defs.slice(0, LISTED_DEFS).map((def) => recordRef(model, def)),
  };
}

/** The tokens of each `def` and `defm` up to its own body. A load keeps nothing of a multiclass's body but its text. */
function defsInBody({ tokens }: ScannedFile, nameIndex: number): { first: number; last: number }[] {
  const heads: { first: number; last: number }[] = [];
  let first: number | undefined;
  let angles = 0;
  let braces = 0;
  for (let at = nameIndex; at < tokens.length; at++) {
    const { kind } = tokens[at];
    angles += Number(kind === Token.Less) - Number(kind === Token.Greater);
    if (angles > 0) continue;
    if (kind === Token.Def || kind === Token.Defm) first = at;
    if (kind !== Token.Semicolon && kind !== Token.LeftBrace && kind !== Token.RightBrace) continue;
    if (first !== undefined) heads.push({ first, last: at - 1 });
    first = undefined;
    braces += Number(kind === Token.LeftBrace) - Number(kind === Token.RightBrace);
    if (braces <= 0) break;
  }
  return heads;
}

function variablePage(database: Database, variable: Variable): VariablePage {
  const { model, context } = tableGenOf(database);
  const { kind, name, position, expression } = variable;
  const { value } = expression;
  const isRewritten = kind === "defvar" && expression.endEntry > expression.firstEntry;
  const first = value.operands.slice(0, LISTED_ITEMS);
  return {
    kind: kindOf(variable),
    ...common(database, kind, name.text, position),
    type: value.type.text,
    written: isRewritten ? writtenText(context.sources, expression, VALUE_LENGTH) : undefined,
    value: valueText(model, value, VALUE_LENGTH),
    ...(value.kind === Kind.List && {
      items: { count: value.operands.length, first: first.map((item) => valueText(model, item)) },
    }),
  };
}

function common(database: Database, kind: "multiclass" | Variable["kind"], name: string, position: Position): Common {
  const definition = spanAt(database, position);
  return {
    location: locateSpan(database, definition),
    comment: commentAt(database.context.sources, position),
    uses: inOrder(referencesTo(database, { ...definition, kind, name, definition }))
      .filter(({ start }) => start !== definition.start)
      .map((span) => excerpt(database, span, USE_LENGTH)),
  };
}

function kindOf({ kind }: Variable): VariablePage["kind"] {
  return kind === "defset" ? kind : "variable";
}
