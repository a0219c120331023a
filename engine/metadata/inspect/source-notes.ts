import type { Span } from "../../context/sources.ts";
import { recordRef } from "../../inspect/browse/record-ref.ts";
import type { Database } from "../../inspect/database.ts";
import { locateSpan } from "../../inspect/source/files.ts";
import type { SourceNote } from "../../inspect/source/model.ts";
import { shortened } from "../../inspect/text.ts";
import { NO_NODE } from "../operand.ts";
import { asInSource, whereInSource } from "./debug/words.ts";
import { metadataModel, type AnyRecord, type MetadataModel } from "./model.ts";
import { isDebugRecord, nodeIn } from "./module/code.ts";
import { isLine } from "./module/records.ts";

const NOTE_LENGTH = 160;
const LINE_START = /[ \t]*(!\d+(?= *=))?/y;

/** What each line stands for in the program's source. */
export function remarksIn(database: Database, span: Span): SourceNote[] {
  const model = metadataModel(database);
  const file = model.context.sources.fileAt(span.start);
  const notes: SourceNote[] = [];
  for (let line = file.lineAt(span.start); line <= file.lineCount && file.lineStart(line) < span.end; line++) {
    const found = recordOnLine(model, file.lineStart(line));
    const text = found && remarkOn(model, found.record);
    if (!found || !text) continue;
    const location = locateSpan(database, { start: found.start, end: found.start });
    notes.push({
      kind: "remark",
      location,
      text: shortened(text, NOTE_LENGTH),
      record: recordRef(model, found.record),
    });
  }
  return notes;
}

/** The one whose text starts the line. */
export function recordOnLine(
  model: MetadataModel,
  lineStart: number,
): { record: AnyRecord; start: number } | undefined {
  const { text, base } = model.context.module;
  LINE_START.lastIndex = lineStart - base;
  const [whole, number = ""] = LINE_START.exec(text) ?? [""];
  const start = lineStart + whole.length - number.length;
  const record = number ? model.findDef(number) : model.module.recordAt(start);
  return record && (number || model.positionOf(record) === start) ? { record, start } : undefined;
}

function remarkOn({ info, module }: MetadataModel, record: AnyRecord): string | undefined {
  if ("parents" in record) return undefined;
  if ("node" in record) {
    const isPlain = info.is(record.node, "DIBasicType");
    return isPlain ? undefined : (whereInSource(info, record.node) ?? asInSource(info, record.node));
  }
  if (!isLine(record)) return asInSource(info, module.subprogramOf(record));
  const location = module.code.locationOf(record);
  if (location === NO_NODE) return module.subprogramOf(record.holder) === NO_NODE ? undefined : "no location";
  const variable = isDebugRecord(record)
    ? asInSource(info, nodeIn(module.code.operandsOf(record).variable))
    : undefined;
  return [variable, whereInSource(info, location)].filter(Boolean).join(" · ");
}
