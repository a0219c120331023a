import { numberOf } from "../../values/numbers.ts";
import { isConcrete, Kind, type Value } from "../../values/value.ts";
import { Term, type Path, type RoundVariable, type Spot } from "./term.ts";

export interface Round {
  readonly body: Term;
  readonly item: Value;
  /** Of the item in the sequence. */
  readonly path: Path;
  /** For `!foldl`: it leaves the accumulator as it was. */
  readonly isIdle: boolean;
}

const known = new WeakMap<Term, readonly Round[] | undefined>();

/** The rounds of `!foreach`, `!filter`, `!sort` or `!foldl`. None unless they are known to give its value. */
export function roundsOf(term: Term): readonly Round[] | undefined {
  if (!known.has(term)) known.set(term, run(term));
  return known.get(term);
}

/** What an operator with rounds runs over. */
export function sequenceOf(term: Term): Term | undefined {
  return term.form?.variables.length ? term.operands.at(-2) : undefined;
}

export function operandAt(value: Value | undefined, path: Path): Value | undefined {
  return path.reduce((outer, index) => outer?.operands[index], value);
}

function run(term: Term): Round[] | undefined {
  const { form, operands } = term;
  const sequence = sequenceOf(term);
  const items = sequence?.final;
  if (!form || !sequence || !items || !isConcrete(items) || !term.final) return undefined;
  const [first, last = first] = form.variables;
  let soFar: Spot | undefined = first === last ? undefined : { term: operands[0], path: [] };
  const rounds = itemPaths(items).map((path): Round => {
    const item = operandAt(items, path) as Value;
    const variables: RoundVariable[] = [{ name: last, value: item, source: { term: sequence, path } }];
    if (soFar) variables.push({ name: first, value: soFar.term.final, source: soFar });
    const body = new Term(operands[operands.length - 1].written, term.scopeWith(variables));
    const isIdle = soFar !== undefined && body.final?.id === soFar.term.final?.id;
    if (soFar && !isIdle) soFar = { term: body, path: [] };
    return { body, item, path, isIdle };
  });
  return giveValue(form.operator.name, rounds, term.final, soFar) ? rounds : undefined;
}

/** An operator that folds before its names have values, as `!listremove` can, makes other rounds than these. */
function giveValue(operator: string, rounds: readonly Round[], result: Value, soFar: Spot | undefined): boolean {
  if (soFar) return soFar.term.final?.id === result.id;
  if (operator === "!foreach") return rounds.every(({ body, path }) => body.final?.id === operandAt(result, path)?.id);
  const kept = operator === "!filter" ? rounds.filter(isKept) : rounds;
  return (
    kept.length === result.operands.length &&
    (operator === "!sort" || kept.every(({ item }, index) => item.id === result.operands[index].id))
  );
}

export function isKept({ body }: Round): boolean {
  return body.final !== undefined && numberOf(body.final) !== 0;
}

function itemPaths(sequence: Value): Path[] {
  return sequence.operands.flatMap((item, index) =>
    sequence.kind === Kind.Dag && index > 0 && item.kind === Kind.Dag
      ? itemPaths(item).map((path) => [index, ...path])
      : [[index]],
  );
}
