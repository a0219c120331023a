import { toDisplay } from "../../context/bytes.ts";
import type { Note } from "../../context/diagnostics.ts";
import { NO_POSITION } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import { quoteValue } from "../print/values.ts";
import type { Name } from "../values/names.ts";
import { isConcrete, Kind, type Value } from "../values/value.ts";
import type { TableRecord } from "./record.ts";

/** Says which innermost part of an unresolved value is stuck, and why. */
export function stuckNotes(context: TableGenContext, record: TableRecord, value: Value): Note[] {
  const part = innermostStuck(value);
  if (part.kind === Kind.Variable) return [stuckName(context, record, part.data)];
  const reason =
    part.kind === Kind.Operation ? part.data.operator.whyStuck?.(part.operands, part.data, part.type) : undefined;
  const hasUnsetOperand = part.operands.some((operand) => operand.kind === Kind.Unset);
  const fallback = hasUnsetOperand ? "one of its operands is unset (?)" : "it does not apply to these operands";
  return [{ text: `${quoteValue(part)} is stuck: ${reason ?? fallback}`, position: NO_POSITION }];
}

function innermostStuck(value: Value): Value {
  const bindsVariables = value.kind === Kind.Operation && value.data.variables.length > 0;
  const inner = (bindsVariables ? value.operands.slice(0, -1) : value.operands).find((operand) => !isConcrete(operand));
  return inner === undefined ? value : innermostStuck(inner);
}

function stuckName(context: TableGenContext, record: TableRecord, name: Name): Note {
  const text = `'${toDisplay(name.text)}'`;
  const slot = record.layout.slotOf(name);
  if (slot < 0) {
    const why = name.text.endsWith(":NAME")
      ? "NAME has no value in a Class<args> instance"
      : "this record has no such field";
    return { text: `${text} is stuck: ${why}`, position: NO_POSITION };
  }
  const { position } = record.layout.field(slot);
  const value = record.values[slot];
  if (context.values.freeNames.of(value).includes(name))
    return { text: `${text} is stuck: its value depends on itself`, position };
  const why = isConcrete(value)
    ? "the field is unset (?), so references to it stay as they are"
    : "its own value is not resolved";
  return { text: `${text} is stuck: ${why}`, position };
}
