import type { Database } from "../../../inspect/database.ts";
import { clipped } from "../../../inspect/report/layout.ts";
import type { CauseModel, Reason, Subject } from "../../../inspect/why/model.ts";
import { fieldInputs } from "../explain/inputs.ts";
import { brief } from "../explain/shown.ts";
import { fieldWrites } from "../explain/writes.ts";
import { tableGenOf } from "../open.ts";

const VALUE_LENGTH = 400;
const TEXT_LENGTH = 200;

/** The writes that win, what went into them, and the writes that lost. */
export function explain(database: Database, { kind, name }: Subject, field: string): ReturnType<CauseModel["explain"]> {
  const { context, model } = tableGenOf(database);
  if (kind !== "def" && kind !== "class") return undefined;
  const record = kind === "def" ? model.findDef(name) : model.findClass(name);
  const slot = record ? model.slotOf(record, field) : -1;
  if (!record || slot < 0) return undefined;
  const writes = fieldWrites(database, { kind, name }, field)
    .filter(({ wins, text }) => wins || text !== "?")
    .map(({ kind, wins, text, slice, where, location: { file, line } }): Reason => ({
      role: wins ? "wins" : "overridden",
      text: clipped(slice ? `{${slice}} ${text}` : text, TEXT_LENGTH),
      note: `${kind === "declaration" ? "declared" : kind === "let" ? kind : `let ${kind}`} ${where}`,
      file,
      line,
    }));
  const inputs = fieldInputs(database, { kind, name }, field).inputs.map(
    ({ name, final, owner, location: { file, line } }): Reason => ({
      role: "input",
      text: `${name} = ${final}`,
      note: owner,
      file,
      line,
    }),
  );
  return {
    value: brief(record.values[slot], context, VALUE_LENGTH),
    reasons: [
      ...writes.filter(({ role }) => role === "wins"),
      ...inputs,
      ...writes.filter(({ role }) => role !== "wins"),
    ],
  };
}
