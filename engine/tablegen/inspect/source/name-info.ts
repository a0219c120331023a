import * as v from "valibot";
import { toDisplay } from "../../../context/bytes.ts";
import { commentAt } from "../../../inspect/browse/comment.ts";
import { recordKeySchema } from "../../../inspect/browse/record-ref.ts";
import type { ValueText } from "../../../inspect/browse/value-text.ts";
import type { Database } from "../../../inspect/database.ts";
import { nodeAt } from "../../../metadata/inspect/source.ts";
import { tableGenOf } from "../open.ts";
import { cursorSchema } from "../../../inspect/source/files.ts";
import { NameDescriber } from "./name-describer.ts";
import { describe, mentionAt, type Definition, type Mention } from "./symbols.ts";

const NODE_LENGTH = 600;

/** `record` is the one in which to look values up. */
export const nameInfoSchema = v.object({ at: cursorSchema, record: v.optional(recordKeySchema) });

export interface Fact {
  readonly label: string;
  readonly value: ValueText;
}

export interface NameDetails {
  readonly type?: string;
  /** The class or multiclass that declares it. */
  readonly owner?: string;
  readonly comment?: string;
  readonly facts: readonly Fact[];
  /** How to get a value that is missing. */
  readonly hint?: string;
  /** Where the window tells more. */
  readonly opens?: {
    readonly subject: { readonly kind: "def" | "class" | "multiclass" | "defset" | "variable"; readonly name: string };
    readonly field?: string;
  };
}

export type NameInfo = Definition & NameDetails;

/** What the name at a place is, and its value. */
export function nameInfo(
  database: Database,
  { at, record }: v.InferOutput<typeof nameInfoSchema>,
): NameInfo | undefined {
  const mention = mentionAt(database, at);
  if (!mention) return undefined;
  const definition = describe(database, mention);
  if (mention.kind === "node") return { ...definition, ...nodeDetails(database, mention) };
  if (mention.kind === "file")
    return { ...definition, facts: [{ label: "path", value: [definition.definition.file] }] };

  const { model, context } = tableGenOf(database);
  const selected = record && (record.kind === "def" ? model.findDef(record.name) : model.findClass(record.name));
  // The comment above an argument or a loop variable is about the whole statement.
  const hasComment = mention.kind !== "argument" && mention.kind !== "iterator" && mention.kind !== "NAME";
  const comment = hasComment ? commentAt(context.sources, mention.definition.start) : undefined;
  return { ...definition, comment, ...new NameDescriber(database, mention, selected)[mention.kind]() };
}

function nodeDetails(database: Database, { start, name }: Mention): NameDetails {
  const text = nodeAt(database, start)?.text ?? "";
  const shown = toDisplay(text.slice(0, NODE_LENGTH)) + (text.length > NODE_LENGTH ? "…" : "");
  return { facts: [{ label: "is", value: [shown] }], opens: { subject: { kind: "def", name } } };
}
