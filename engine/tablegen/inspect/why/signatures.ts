import type { Ingredient } from "../../../inspect/why/model.ts";
import type { Write } from "../../history/events.ts";
import { printValue } from "../../print/values.ts";
import type { TemplateArguments } from "../../records/template-arguments.ts";
import type { Value } from "../../values/value.ts";
import { wordAt } from "./words.ts";

const LONGEST_SIGNATURE = 1 << 16;

/** Nothing for a value that cannot be told from its text: a number may stand for another record on the other side. */
export function signatureOf(what: string, value: Value): string | undefined {
  if (value.extent > LONGEST_SIGNATURE) return undefined;
  const text = printValue(value);
  return text.includes("anonymous_") ? undefined : `${what} = ${text}`;
}

/** That a class or multiclass is used, whatever its arguments. */
export function useOf({ target, start }: TemplateArguments, user = ""): Ingredient {
  return { signature: `${user} uses ${target.label}`, spans: [wordAt(start)] };
}

/** By its value as it was read. The names in that are replaced later, and are ingredients of their own. */
export function signatureOfWrite({ mode, bits, expression }: Write, where: string): string | undefined {
  return signatureOf(`${where} ${mode} ${bits?.join()}`, expression.value);
}
