import type { Sources, Span } from "../../../context/sources.ts";
import type { Ingredient } from "../../../inspect/why/model.ts";
import { operandSpans } from "./words.ts";

interface Use extends Ingredient {
  readonly at: Span | undefined;
  parts: readonly Ingredient[];
}

/**
 * The branches of `!if` and `!cond` that one value never took. An argument is put into both branches before the
 * condition is known, so what was used only in those is taken out at the end.
 */
export class Branches {
  private readonly choices = new Map<number, { readonly operands: readonly Span[]; readonly used: Set<number> }>();
  private readonly uses: Use[] = [];
  private readonly texts: { spans: readonly Span[] }[] = [];

  constructor(private readonly sources: Sources) {}

  /** An ingredient whose text may hold such branches. */
  holding(ingredient: Ingredient): Ingredient {
    this.texts.push(ingredient);
    return ingredient;
  }

  /** An ingredient as it is used by the name at this place. */
  at(at: Span | undefined, ingredient: Ingredient): Ingredient {
    const use = { signature: undefined, spans: [], parts: [ingredient], at };
    this.uses.push(use);
    return use;
  }

  /** @param numbers For each operand, its value if that is a known number. */
  note({ start }: Span, operator: string, numbers: readonly unknown[]): void {
    const isTrue = (number: unknown): boolean => number !== undefined && number !== 0;
    const condition = operator === "!if" ? 0 : numbers.findIndex((number, at) => at % 2 === 0 && number !== 0);
    if (numbers[condition] === undefined) return;
    const choice = this.choices.get(start) ?? {
      operands: operandSpans(this.sources, start, operator),
      used: new Set(),
    };
    if (choice.operands.length !== numbers.length) return;
    this.choices.set(start, choice);
    for (let at = 0; at <= condition; at += 2) choice.used.add(at);
    choice.used.add(isTrue(numbers[condition]) ? condition + 1 : 2);
  }

  /** Takes out the text that had no say, and the uses in it. */
  prune(): void {
    const unused = [...this.choices.values()].flatMap(({ operands, used }) =>
      operands.filter((_, at) => !used.has(at)),
    );
    const idle = [...unused];
    const isIdle = ({ at }: Use): boolean =>
      at !== undefined && idle.some(({ start, end }) => at.start >= start && at.end <= end);
    for (let cut = this.uses.filter(isIdle); cut.length > 0;) {
      const spans = cut.flatMap(({ parts }) => parts[0].spans);
      for (const use of cut) use.parts = [];
      const live = this.uses.filter(({ parts }) => parts.length > 0);
      const kept = new Set(live.flatMap(({ parts }) => parts[0].spans.map(({ start }) => start)));
      idle.push(...spans.filter(({ start }) => !kept.has(start)));
      cut = live.filter(isIdle);
    }
    for (const text of this.texts) text.spans = unused.reduce(without, text.spans);
  }
}

function without(spans: readonly Span[], hole: Span): readonly Span[] {
  return spans
    .flatMap(({ start, end }) => [
      { start, end: Math.min(end, hole.start) },
      { start: Math.max(start, hole.end), end },
    ])
    .filter(({ start, end }) => start < end);
}
