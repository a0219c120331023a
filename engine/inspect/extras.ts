// Picks the database that a question is put to: the load's own, or one that also has the model's `extras`.
import type { RecordKey } from "./browse/record-ref.ts";
import { Database, type Work } from "./database.ts";

const TEXT_AFTER_A_FIELD = /(?<!\b(?:is|uses):)(?<=[:=!] *)"(?:[^"\\]|\\.)*"/g;

export function* withExtras(database: Database): Work<Database> {
  return database.model.extras ? yield* database.slowIndex(widened) : database;
}

export function* forQuery(database: Database, query: string): Work<Database> {
  const isNeeded = database.model.extras?.areNamedIn(query.replace(TEXT_AFTER_A_FIELD, ""));
  return isNeeded ? yield* withExtras(database) : database;
}

export function* forRecord(database: Database, { kind, name }: RecordKey): Work<Database> {
  const { model } = database;
  const record = model.extras && (kind === "class" ? model.findClass(name) : model.findDef(name));
  return record && model.extras?.has(record) ? yield* withExtras(database) : database;
}

function* widened({ language, context, model }: Database): Work<Database> {
  return new Database(language, context, model.extras ? yield* model.extras.widen() : model);
}
