import { findRecord, findSlot, type RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import type { TableRecord } from "../../records/record.ts";
import type { WriteEntry } from "../explain/answers.ts";
import { explainerOf } from "../explain/explainer.ts";
import { fieldInputs } from "../explain/inputs.ts";
import { fieldWrites } from "../explain/writes.ts";
import { locationOf, spanAt } from "../explain/written-text.ts";
import { clipped, columns, page, section } from "../../../inspect/report/layout.ts";
import { placeText } from "../../../inspect/report/places.ts";
import { evaluatedLines } from "./expression-text.ts";
import { originLines, valueLine } from "./record-text.ts";
import { stepLines } from "./step-text.ts";
import { stepTree, type StepChoice } from "./step-tree.ts";
import { letLines, type LetChoice } from "./why-not.ts";

const VALUE_LENGTH = 1000;
/** About forty steps. */
const ROOM = 12_000;

/** A field's value, origin, writes and steps. */
export function fieldText(
  database: Database,
  record: RecordKey,
  field: string,
  { all = false, depth, step, whyNot }: Partial<Pick<StepChoice, "all" | "depth" | "step">> & LetChoice,
): string {
  const { model } = database;
  const found = findRecord(model, record);
  const value = model.valuesOf(found)[findSlot(model, found, field)];
  const explainer = explainerOf(database);
  const referred = explainer.referredTo(record, field);
  const place =
    referred &&
    model.isAnonymous(referred) &&
    placeText(database, locationOf(explainer.context.sources, spanAt(referred.position)));
  const steps = stepTree(database, record, field, {
    step,
    depth,
    all,
    spelling: all ? "long" : "short",
    room: all ? 100 * ROOM : ROOM,
  });
  const writes = fieldWrites(database, record, field);
  const { inputs, isCut } = fieldInputs(database, record, field);
  const isSliced = writes.some((write) => write.bits !== undefined);
  const highest = (write: WriteEntry): number => write.winningBits?.[0] ?? -1;
  const ranked = [...writes].sort((a, b) => Number(b.wins) - Number(a.wins) || highest(b) - highest(a));
  const context = [
    ...evaluatedLines(database, record, field),
    ...originLines(database, record),
    ...section(
      isSliced ? "Writes, by slice" : "Writes, winner first",
      ranked.flatMap((write) => writeLines(database, write, write === writes.at(-1))),
    ),
    ...letLines(database, record, field, { whyNot }),
    ...section(
      isCut ? "The first inputs" : "Inputs",
      columns(
        inputs.map(({ name, owner, value, final, wasOpen, location }) => [
          placeText(database, location),
          clipped(`${name} = ${final}  (${owner}${wasOpen ? `, given as ${value}` : ""})`, Infinity),
        ]),
      ),
    ),
  ];
  return page([
    `${explainer.model.labeller.withNumber(found as TableRecord)}.${field} = ${valueLine(database, value, all ? Infinity : VALUE_LENGTH)}${place ? `, at ${place}` : ""}`,
    ...(step === undefined ? context : []),
    ...section("Steps", stepLines(database, steps, all)),
  ]);
}

function writeLines(database: Database, write: WriteEntry, isFirst: boolean): string[] {
  const { kind, wins, text, slice, value, location, where, through, rule } = write;
  const listed = isFirst && !wins ? undefined : through.at(-1);
  const action = kind === "declaration" ? "Declared" : kind === "let" ? "Let" : `Let ${kind}`;
  const written = `${slice ? `{${slice}} = ` : ""}${clipped(text, VALUE_LENGTH)}${value ? ` = ${value}` : ""}`;
  return [
    `${wins ? "wins " : "loses"}  ${placeText(database, location)}  ${written}`,
    `       ${action} ${where}${listed ? `, listed at ${placeText(database, listed.location)}` : ""}. ${rule}`,
  ];
}
