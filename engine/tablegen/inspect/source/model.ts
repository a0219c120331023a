import { commentAt } from "../../../inspect/browse/comment.ts";
import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import type { NameDetails, SourceModel } from "../../../inspect/source/model.ts";
import { tableGenOf } from "../open.ts";
import { colourer } from "./highlight.ts";
import { madeOnLine } from "./line-target.ts";
import { NameDescriber } from "./name-describer.ts";
import { notesIn, prepareNotes } from "./notes.ts";
import { mentionAt, referencesTo, type Mention } from "./symbols.ts";

export const sourceModel: SourceModel<Mention> = {
  mentionAt,
  referencesTo,
  detailsOf,
  colourer,
  madeOnLine,
  notesIn,
  prepareNotes,
};

function detailsOf(database: Database, mention: Mention, record: RecordKey | undefined): NameDetails {
  const { model, context } = tableGenOf(database);
  const { kind, definition } = mention;
  if (kind === "file") return { facts: [{ label: "path", value: [context.sources.fileAt(definition.start).path] }] };
  const selected = record && (record.kind === "def" ? model.findDef(record.name) : model.findClass(record.name));
  // The comment above an argument or a loop variable is about the whole statement.
  const hasComment = kind !== "argument" && kind !== "iterator" && kind !== "NAME";
  const comment = hasComment ? commentAt(context.sources, definition.start) : undefined;
  return { comment, ...new NameDescriber(database, mention, selected)[kind]() };
}
