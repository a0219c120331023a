import type { TableGenContext } from "../context.ts";
import { framesOf } from "../history/origin.ts";
import * as messages from "../messages.ts";
import { TypeKind, type Type } from "../values/types.ts";
import type { Value } from "../values/value.ts";
import type { TableRecord } from "./record.ts";
import type { TemplateArguments } from "./template-arguments.ts";

/**
 * Stops where a bit is read past the end of a value, as the reference does with a crash. Arguments to a parent
 * multiclass are not cast, so one can be narrower than its parameter, which does no harm until such a read.
 */
export function failOnMissingBit(
  context: TableGenContext,
  bits: Value,
  index: number,
  record: TableRecord | undefined,
): never {
  for (const { target, expressions, values } of suspectedUses(context)) {
    const narrow = values.findIndex((value, parameter) => {
      const given = innermost(value.type);
      const wanted = innermost(target.parameters[parameter].variable.type);
      return given.kind === TypeKind.Bits && given.width === bits.operands.length && index < wanted.width;
    });
    const expression = expressions[narrow];
    if (expression === undefined) continue;
    const { data: name, type } = target.parameters[narrow].variable;
    context.failAt(messages.argumentTooNarrow(name.text, type, expression.value, index), expression.start);
  }
  return context.fail(messages.badBitRange(bits, index), record);
}

/** Those that made the records being built. A loop's list or an `assert` has no record, and any use may be its cause. */
function suspectedUses({ unfinished, multiclasses }: TableGenContext): TemplateArguments[] {
  const own = unfinished.flatMap(framesOf).flatMap((frame) => (frame.kind === "expansion" ? [frame.arguments] : []));
  return own.length > 0 ? own.reverse() : [...multiclasses.values()].flatMap(({ parents }) => parents).reverse();
}

function innermost(type: Type): Type {
  return type.kind === TypeKind.List ? innermost(type.element) : type;
}
