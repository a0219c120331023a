import { basename } from "node:path";
import { toDisplay } from "../../context/bytes.ts";
import type { Sources } from "../../context/sources.ts";
import { shortened } from "../../inspect/text.ts";
import { quoteValue } from "../print/values.ts";
import type { TableRecord } from "../records/record.ts";
import type { Carrier } from "../replay/carry.ts";

const LABEL_LENGTH = 100;

/** `Class<args> at File.td:12`, for a def whose name says nothing. */
export function labelOfAnonymous(def: TableRecord, carrier: Carrier, sources: Sources): string {
  const first = carrier.parentsOf(def).at(0);
  const passed = first?.values.filter((_, index) => first.written.expressions[index] !== undefined) ?? [];
  const content = shortened(passed.map((value) => quoteValue(value, LABEL_LENGTH)).join(", "), LABEL_LENGTH);
  const file = sources.fileAt(def.position);
  const place = `${basename(file.path)}:${file.lineAt(def.position)}`;
  return `${first ? toDisplay(first.written.target.label) : "def"}${content && `<${content}>`} at ${place}`;
}
