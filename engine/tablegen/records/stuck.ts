import { toDisplay } from "../../context/bytes.ts";
import type { Note } from "../../context/diagnostics.ts";
import { NO_POSITION } from "../../context/sources.ts";
import { latestWriteOf } from "../history/writes.ts";
import { nameOf, quoteValue } from "../print/values.ts";
import type { Name } from "../values/names.ts";
import { isConcrete, Kind, type Value } from "../values/value.ts";
import type { TableRecord } from "./record.ts";

/** Of a longer chain of fields that wait for each other, only the start and the cause are named. */
const MOST_LINKS = 4;

/** Says which innermost part of an unresolved value is stuck, and follows the fields that it waits for to the cause. */
export function stuckNotes(record: TableRecord, value: Value): Note[] {
  const links: Note[] = [];
  const visited = new Set<Name>();
  const ending = (cause: Note): Note[] => [...links.slice(0, MOST_LINKS), cause];
  for (let owner = record, part = innermostStuck(value); ;) {
    const subject = part.operands.at(0);
    const readsOther = part.kind === Kind.Operation && subject?.kind === Kind.Def ? part.data.field : undefined;
    const name = part.kind === Kind.Variable ? part.data : readsOther;
    if (name === undefined)
      return ending({ text: `${quoteValue(part)} is stuck: ${whyStuck(part)}`, position: NO_POSITION });
    if (readsOther && subject?.kind === Kind.Def) owner = subject.data;
    const slot = owner.layout.slotOf(name);
    const label = `'${toDisplay(name.text)}'${owner === record ? "" : ` of '${toDisplay(nameOf(owner))}'`} is stuck`;
    if (slot < 0) return ending({ text: `${label}: ${whyNoField(name)}`, position: NO_POSITION });
    const position = latestWriteOf(owner, name)?.position ?? owner.layout.field(slot).position;
    const next = owner.values[slot];
    if (isConcrete(next))
      return ending({ text: `${label}: the field is unset (?), so references to it stay as they are`, position });
    part = innermostStuck(next);
    visited.add(name);
    if (part.kind === Kind.Variable && visited.has(part.data))
      return ending({ text: `${label}: its value depends on itself`, position });
    links.push({ text: `${label}: its own value is ${quoteValue(next)}`, position });
    if (links.length > record.layout.size + MOST_LINKS) return links.slice(0, MOST_LINKS);
  }
}

export function innermostStuck(value: Value): Value {
  const bindsVariables = value.kind === Kind.Operation && value.data.variables.length > 0;
  const inner = (bindsVariables ? value.operands.slice(0, -1) : value.operands).find((operand) => !isConcrete(operand));
  return inner === undefined ? value : innermostStuck(inner);
}

function whyStuck(part: Value): string {
  if (part.kind === Kind.AnonymousName) return "an anonymous name is settled too late for the arguments of Class<args>";
  const reason =
    part.kind === Kind.Operation ? part.data.operator.whyStuck?.(part.operands, part.data, part.type) : undefined;
  if (reason !== undefined) return reason;
  const hasUnset = ({ kind, operands }: Value): boolean =>
    kind === Kind.Unset || operands.some((each) => each.kind === Kind.Unset);
  return part.operands.some(hasUnset)
    ? "an operand is or holds an unset value (?)"
    : "it does not apply to these operands";
}

function whyNoField({ text }: Name): string {
  return text.endsWith(":NAME") ? "NAME has no value in a Class<args> instance" : "this record has no such field";
}
