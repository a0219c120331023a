import { areEqual } from "../../operators/comparison.ts";
import { numberOf } from "../../values/numbers.ts";
import { Kind, type Value } from "../../values/value.ts";
import { isKept, roundsOf } from "./rounds.ts";
import type { Path, Spot, Term } from "./term.ts";
import { widthOf } from "./written.ts";

// How each operator hands on the parts of its operands. One that is not listed makes its value itself.

export interface Move extends Spot {
  /** That had to be as they are. */
  readonly conditions?: readonly Term[];
  /** In a string, how many bytes from this one on go the same way. */
  readonly reach?: number;
  /** The operand is a number or a record, and the part is its spelling. */
  readonly isSpelled?: boolean;
}

type Rule = (term: Term, path: Path) => Move | undefined;

/** A stretch of a string, list or dag that is copied from somewhere. */
export interface Stretch {
  readonly term: Term;
  readonly length: number;
  /** Where it starts in its source. */
  readonly from?: number;
  /** Of the source within the term. */
  readonly within?: Path;
  readonly isSpelled?: boolean;
}

/** Where a part of the term's value stands in one of its operands. */
export function flowOf(term: Term, path: Path): Move | undefined {
  const { form, unfolded } = term.written;
  if (form === "slice") return sliced(term, path);
  if (term.form) return RULES[term.form.operator.name]?.(term, path);
  if (path.length === 0) return undefined;
  if (unfolded.kind === Kind.Bits) return inBraces(term, path);
  const item = unfolded.kind === Kind.List || unfolded.kind === Kind.Dag ? term.operands[path[0]] : undefined;
  return item && { term: item, path: path.slice(1) };
}

/** For the operands of a join. A dag's operator is that of the first which has one. */
export function inJoined(terms: readonly Term[], path: Path): Move | undefined {
  const isDag = terms.some(({ final }) => final?.kind === Kind.Dag);
  if (isDag && path[0] === 0) {
    const term = terms.find(({ final }) => final?.operands[0]?.kind === Kind.Def);
    return term && { term, path };
  }
  const from = Number(isDag);
  const stretches = terms.map((term) => ({ term, from, length: Math.max(0, lengthOf(term.final) - from) }));
  return among(stretches, path.length > 0 ? [path[0] - from, ...path.slice(1)] : path);
}

function among(stretches: readonly Stretch[], path: Path): Move | undefined {
  if (path.length === 0) {
    const [only, second] = stretches.filter(({ length }) => length > 0);
    return only && !second ? { term: only.term, path: only.within ?? [], isSpelled: only.isSpelled } : undefined;
  }
  let [index] = path;
  for (const { term, length, from = 0, within = [], isSpelled } of stretches) {
    const isText = isSpelled || (within.length ? term.final?.operands[within[0]] : term.final)?.kind === Kind.String;
    const inner = isSpelled ? within : [...within, from + index, ...path.slice(1)];
    if (index < length) return { term, path: inner, isSpelled, ...(isText && { reach: length - index }) };
    index -= length;
  }
  return undefined;
}

function lengthOf(value: Value | undefined): number {
  return value?.kind === Kind.String ? value.data.length : (value?.operands.length ?? 0);
}

function numberIn({ final }: Term): number {
  return Number(final && numberOf(final));
}

function textIn({ final }: Term): string {
  return final?.kind === Kind.String ? final.data : "";
}

function itemsIn({ final }: Term): readonly Value[] {
  return final?.operands ?? [];
}

function sliced(term: Term, path: Path): Move | undefined {
  const [subject] = term.operands;
  const ranges = /\{([\d\s,.-]*)\}$/.exec(term.context.sources.textOf(term.written))?.[1].split(",") ?? [];
  const indexes = ranges.flatMap((range) => {
    const [first, last = first] = (range.match(/\d+/g) ?? []).map(Number);
    return Array.from({ length: Math.abs(last - first) + 1 }, (_, at) => first + at * Math.sign(last - first));
  });
  const index = path.length === 0 && indexes.length > 1 ? undefined : indexes.at(-1 - (path[0] ?? 0));
  return index === undefined ? undefined : { term: subject, path: [index] };
}

function inBraces({ operands }: Term, path: Path): Move | undefined {
  const stretches = operands.map((term) => ({ term, length: widthOf(term.written.value) }));
  return among(stretches.reverse(), path);
}

const branch: Rule = (term, path) => {
  const { taken, operands, others } = term;
  if (taken === undefined) return undefined;
  const isSwitch = term.context.sources.textOf(term.written).startsWith("!switch");
  const tests = operands.filter((_, index) => index % 2 === 0 && index < taken);
  // A literal says nothing: it is the `true` of a last arm.
  const conditions = (isSwitch ? others : tests).filter(({ written }) => written.form !== "literal");
  return { term: operands[taken], path, conditions };
};

const joined: Rule = ({ operands }, path) => inJoined(operands, path);

/** For an operator whose items are those of its first operand. `indexOf` maps the index of one. */
function picking(indexOf: (term: Term, index: number) => number | undefined): Rule {
  return (term, [first, ...rest]) => {
    const index = first === undefined ? undefined : indexOf(term, first);
    return index === undefined ? undefined : { term: term.operands[0], path: [index, ...rest] };
  };
}

/** The index of a dag's operand that an index or a name selects. */
function dagIndex({ operands: [dag, key] }: Term): number {
  if (key.final?.kind !== Kind.String || dag.final?.kind !== Kind.Dag) return numberIn(key) + 1;
  return dag.final.data.operands.findIndex((name, index) => index > 0 && name.data === textIn(key));
}

function replaced({ operands: [target, replacement, subject], final }: Term, path: Path): Move | undefined {
  if (final?.kind !== Kind.String) return { term: final?.id === subject.final?.id ? subject : replacement, path };
  let from = 0;
  const stretches = textIn(subject)
    .split(textIn(target))
    .flatMap(({ length }, index): Stretch[] => {
      const kept = { term: subject, length, from };
      from += length + textIn(target).length;
      return index === 0 ? [kept] : [{ term: replacement, length: textIn(replacement).length }, kept];
    });
  return among(stretches, path);
}

const RULES: Readonly<Record<string, Rule | undefined>> = {
  "!if": branch,
  "!cond": branch,
  "!listconcat": joined,
  "!strconcat": joined,
  "!con": joined,
  "!subst": replaced,
  "!cast": ({ operands: [term], final }, path) => {
    const isSpelled = final?.kind === Kind.String && term.final?.kind !== Kind.String;
    return isSpelled ? { term, path: [], isSpelled } : { term, path };
  },
  "!substr": ({ operands: [term, start], final }, path) =>
    among([{ term, from: numberIn(start), length: lengthOf(final) }], path),
  "!interleave": ({ operands: [list, glue] }, path) => {
    const stretches = itemsIn(list).flatMap((item, index): Stretch[] => {
      const isSpelled = item.kind !== Kind.String;
      const own = { term: list, within: [index], isSpelled, length: `${numberOf(item) ?? item.data}`.length };
      return index === 0 ? [own] : [{ term: glue, length: textIn(glue).length }, own];
    });
    return among(stretches, path);
  },
  "!head": ({ operands: [term] }, path) => ({ term, path: [0, ...path] }),
  "list[i]": ({ operands: [term, index] }, path) => ({ term, path: [numberIn(index), ...path] }),
  "!tail": picking((_, index) => index + 1),
  "list[i, j]": picking(({ operands }, index) => Number(itemsIn(operands[1])[index]?.data)),
  "!listremove": picking(({ operands: [list, unwanted] }, index) =>
    [...itemsIn(list).keys()]
      .filter((at) => !itemsIn(unwanted).some((each) => areEqual(itemsIn(list)[at], each)))
      .at(index),
  ),
  // Equal items have equal keys, and so keep their order.
  "!sort": picking((term, index) => {
    const isSame = ({ id }: Value): boolean => id === itemsIn(term)[index].id;
    const unsorted = itemsIn(term.operands[0]);
    return [...unsorted.keys()].filter((at) => isSame(unsorted[at]))[
      itemsIn(term).slice(0, index).filter(isSame).length
    ];
  }),
  "!listsplat": ({ operands: [term] }, path) => (path.length > 0 ? { term, path: path.slice(1) } : undefined),
  "!listflatten": ({ operands: [term] }, path) =>
    itemsIn(term).every(({ kind }) => kind === Kind.List)
      ? among(
          itemsIn(term).map((list, index) => ({ term, within: [index], length: lengthOf(list) })),
          path,
        )
      : { term, path },
  "!filter": (term, [index, ...rest]) => {
    const round = roundsOf(term)?.filter(isKept)[index];
    return round && { term: term.operands[0], path: [...round.path, ...rest], conditions: [round.body] };
  },
  "!foreach": (term, path) => {
    const round = roundsOf(term)?.find((each) => each.path.every((index, depth) => index === path[depth]));
    return round && { term: round.body, path: path.slice(round.path.length) };
  },
  "!foldl": (term, path) => {
    const rounds = roundsOf(term);
    return rounds && { term: rounds.findLast(({ isIdle }) => !isIdle)?.body ?? term.operands[0], path };
  },
  "!dag": ({ operands: [operator, items] }, [index, ...rest]) => {
    if (index === undefined) return undefined;
    return index === 0 ? { term: operator, path: rest } : { term: items, path: [index - 1, ...rest] };
  },
  "!getdagop": ({ operands: [term] }, path) => ({ term, path: [0, ...path] }),
  "!getdagarg": (term, path) => ({ term: term.operands[0], path: [dagIndex(term), ...path] }),
  "!setdagop": ({ operands: [dag, operator] }, path) =>
    path[0] === 0 ? { term: operator, path: path.slice(1) } : { term: dag, path },
  "!setdagarg": (term, path) =>
    path[0] === dagIndex(term) ? { term: term.operands[2], path: path.slice(1) } : { term: term.operands[0], path },
  "!setdagname": (term, path) =>
    path.length === 1 && path[0] === dagIndex(term) ? undefined : { term: term.operands[0], path },
  "!setdagopname": ({ operands: [term] }, path) => (path[0] === 0 ? undefined : { term, path }),
};
