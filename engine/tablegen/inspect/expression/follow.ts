import { isInstance } from "../../replay/instance-uses.ts";
import { bitAt } from "../../values/int64.ts";
import { numberOf } from "../../values/numbers.ts";
import { isConcrete, Kind, type Value } from "../../values/value.ts";
import { fieldDefinitions, nameDefinitions, shortLabel, type Definition } from "./definitions.ts";
import { flowOf, inJoined, type Move } from "./flow.ts";
import type { Path, Term } from "./term.ts";

/** A name on the way of a part, with what it came to. */
export interface Hop {
  readonly definition: Definition;
  readonly final: Value | undefined;
}

/** The way by which a part of a value came. */
export interface Trail {
  readonly supplier: Term;
  /** Outermost first. */
  readonly hops: readonly Hop[];
  readonly conditions: readonly Term[];
  /** In a string, how many bytes from this one on came the same way. */
  readonly reach: number;
  readonly isCut: boolean;
}

/** For all the trails of one question. */
const MOST_MOVES = 100_000;
/** For the records that a field is read from, each of which can be read from another. */
const MOST_DEPTH = 200;

/** Follows names to their definitions, and parts of values to the text that supplied them. */
export class Follower {
  private readonly definitions = new Map<Term, readonly Definition[]>();
  private readonly subjects = new Map<Term, Trail | undefined>();
  private moves = 0;
  private depth = 0;

  /** What a name or `record.field` stands for. None for any other term. */
  definitionsOf(term: Term): readonly Definition[] {
    let found = this.definitions.get(term);
    if (!found) this.definitions.set(term, (found = term.form?.field ? this.fieldRead(term) : nameDefinitions(term)));
    return found;
  }

  /** From a field's writes. None if the part is no one write's. */
  fromField(definitions: readonly Definition[], path: Path): Trail | undefined {
    const move = enter(definitions, path);
    if (!move) return undefined;
    const trail = this.follow(move.term, move.path);
    const hops = [{ definition: move.definition, final: undefined }, ...trail.hops];
    return { ...trail, hops, reach: Math.min(trail.reach, move.reach ?? Infinity) };
  }

  follow(start: Term, startPath: Path): Trail {
    let [term, path] = [start, startPath];
    const hops: Hop[] = [];
    const conditions: Term[] = [];
    const reads = new Set<string>();
    let reach = Infinity;
    let isInWhole = true;
    for (;;) {
      isInWhole &&= path.length > 0;
      const definitions = this.definitionsOf(term);
      const entered = enter(definitions, path);
      const move: Move | undefined = definitions.length > 0 ? entered : flowOf(term, path);
      if (!move || !(move.isSpelled || areAlike(partOf(term.final, path), partOf(move.term.final, move.path)))) break;
      if (++this.moves > MOST_MOVES) return { supplier: term, hops, conditions, reach, isCut: true };
      if (entered?.definition.outcome) {
        // An encoding's operand has no value, so the text that names it is the end.
        if (!entered.definition.outcome.write) break;
        // Fields can need each other.
        const read = `${move.term.scope.holder.record.name.id} ${move.term.written.start} ${move.path}`;
        if (reads.has(read) && !(term.final && isConcrete(term.final))) break;
        reads.add(read);
      }
      if (entered) hops.push({ definition: entered.definition, final: term.final });
      conditions.push(...(move.conditions ?? this.subjects.get(term)?.conditions ?? []));
      reach = Math.min(reach, move.reach ?? Infinity);
      const isNamed = isInWhole && path.length === 1 && isNamedOperand(term, path[0]);
      ({ term, path } = move);
      // `type:$name` is put together here, wherever the type is from.
      if (isNamed) break;
    }
    return { supplier: term, hops, conditions, reach, isCut: false };
  }

  private fieldRead(term: Term): Definition[] {
    const [subject] = term.operands;
    const { final } = subject;
    const field = term.form?.field;
    if (final?.kind !== Kind.Def || !field) return [];
    const trail = this.depth++ < MOST_DEPTH ? this.follow(subject, []) : undefined;
    this.depth--;
    this.subjects.set(term, trail);
    const record = final.data;
    const call = isInstance(record) && trail?.supplier.written.form === "instance" ? trail.supplier : undefined;
    return fieldDefinitions({ evaluation: term.scope.holder.evaluation, record, call }, field).map((definition) => ({
      ...definition,
      name: `${shortLabel(record)}.${field.text}`,
    }));
  }
}

function isNamedOperand({ written: { form, unfolded } }: Term, index: number): boolean {
  const isDag = unfolded.kind === Kind.Dag && (form === "container" || form === "literal");
  return isDag && unfolded.data.operands[index].kind !== Kind.Unset;
}

/** The one of a name's definitions that holds the part. */
function enter(definitions: readonly Definition[], path: Path): (Move & { definition: Definition }) | undefined {
  const [first] = definitions;
  if (definitions.some(({ outcome }) => outcome?.write?.bits)) {
    const [bit] = path;
    const definition = definitions.find(({ outcome }) => outcome?.winningBits?.includes(bit));
    return (
      definition && { definition, term: definition.term, path: [definition.outcome?.write?.bits?.indexOf(bit) ?? bit] }
    );
  }
  if (definitions.length <= 1)
    return first && { definition: first, term: first.term, path: [...(first.path ?? []), ...path] };
  const move = inJoined(
    definitions.map(({ term }) => term),
    path,
  );
  const definition = definitions.find(({ term }) => term === move?.term);
  return move && definition && { ...move, definition };
}

/** A value, one byte of a string, or one bit of a number. */
type Part = Value | string | number | undefined;

function partOf(value: Value | undefined, [index, ...rest]: Path): Part {
  if (value === undefined || index === undefined || value.kind === Kind.Unset) return value;
  if (value.kind === Kind.String) return value.data[index];
  if (value.kind === Kind.Int) return Number(bitAt(value.data, Math.min(index, 63)));
  const isWhole = value.kind === Kind.List || value.kind === Kind.Dag || value.kind === Kind.Bits;
  return isWhole ? partOf(value.operands[index], rest) : value;
}

/** Each move is checked, so that a rule which does not hold for some value ends a trail and never misleads it. */
function areAlike(left: Part, right: Part): boolean {
  if (left === undefined || right === undefined) return false;
  const plain = (part: NonNullable<Part>): unknown => {
    if (typeof part !== "object") return part;
    if (part.kind === Kind.Unset || !isConcrete(part)) return undefined;
    return part.kind === Kind.String ? part.data : (numberOf(part) ?? `#${part.id}`);
  };
  if (plain(left) === plain(right)) return true;
  if (typeof left !== "object" || typeof right !== "object") return false;
  // Converted to the type of a field or an argument.
  if (left.kind === Kind.Bits && right.kind === Kind.Int)
    return left.operands.every((bit, index) => areAlike(bit, partOf(right, [index])));
  if (left.kind === Kind.Bits && right.kind === Kind.Unset) return left.operands.every((bit) => areAlike(bit, right));
  const areLists =
    left.kind === Kind.List && right.kind === Kind.List && left.operands.length === right.operands.length;
  return areLists && left.operands.every((item, index) => areAlike(item, right.operands[index]));
}
