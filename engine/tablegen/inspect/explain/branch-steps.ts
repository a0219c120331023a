import { IF } from "../../operators/conditionals.ts";
import { numberOf } from "../../values/numbers.ts";
import type { OperationValue } from "../../values/value.ts";
import { briefIn, spanIn, type Setting, type Telling } from "./step-node.ts";
import { writtenOperands, writtenText } from "./written-text.ts";

const CONDITION_LENGTH = 80;

/** `!if`, `!cond` or `!switch` chooses. The condition is a bare 0 or 1 by then, so its words come from the source. */
export function describeBranch(setting: Setting, unfolded: OperationValue): Pick<Telling, "kind" | "title" | "why"> {
  const { sources } = setting.replay.env.context;
  const { data, operands } = unfolded;
  const span = spanIn(setting, unfolded);
  const operator = /^!(if|cond|switch)\b/.exec(sources.textOf(span))?.[0];
  const written = operator ? writtenOperands(sources, span) : [];
  const textAt = (index: number, otherwise: string): string =>
    index < written.length ? writtenText(sources, written[index], CONDITION_LENGTH) : otherwise;
  const told = (title: string, why: string): Pick<Telling, "kind" | "title" | "why"> => ({
    kind: "branch",
    title,
    why,
  });

  if (data.operator === IF) {
    const isTrue = numberOf(operands[0]) !== 0;
    return told(
      `${textAt(0, "the condition")} is ${isTrue}: !if takes its ${isTrue ? "then" : "else"} branch`,
      `The condition is ${briefIn(setting, operands[0])}, so the ${isTrue ? "second" : "third"} operand is the value and the other is dropped.`,
    );
  }
  const index = operands.findIndex((operand, at) => at % 2 === 0 && Boolean(numberOf(operand)));
  const arm = index / 2 + 1;
  if (operator === "!switch") {
    const key = textAt(0, "the key");
    // After the key come pairs of a case and a value, and then the default alone.
    return index + 2 === written.length
      ? told(`${key} is none of the cases: !switch takes its default`, "No case equals the key.")
      : told(
          `${key} is ${textAt(index + 1, "")}: !switch takes case ${arm}`,
          `Case ${arm} is the first that equals the key.`,
        );
  }
  const condition = textAt(index, "its condition");
  const isCatchAll = arm > 1 && ["true", "1"].includes(condition);
  return told(
    `${isCatchAll ? "no earlier condition" : condition} is true: !cond takes arm ${arm}`,
    `The condition of arm ${arm} is the first that is true.`,
  );
}
