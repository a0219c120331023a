import type { ByteString } from "../../../context/bytes.ts";
import type { TableGenContext } from "../../context.ts";
import type { Expansion, LoopHead, Maker, OutermostMaker } from "../../history/events.ts";
import { bindArguments } from "../../records/build.ts";
import type { Multiclass } from "../../records/record.ts";
import { Carrier } from "../../replay/carry.ts";
import { resolveOrKeep } from "../../replay/replay-environment.ts";
import { Bindings, noBindings } from "../../resolve/bindings.ts";
import { FreeNames } from "../../values/free-names.ts";
import { numberOf } from "../../values/numbers.ts";
import { isConcrete, Kind, type Value } from "../../values/value.ts";
import { fill, isNumber, mayBeInside, patternsOf, type Fillings, type NamePattern } from "./name-pattern.ts";

/** A branch that the load skipped may hold loops of any size. */
const MOST_VISITS = 1_000_000;

/** One statement on the way to a def. */
export interface Visit {
  readonly maker: Maker;
  /** Innermost first. */
  readonly scopes: readonly Bindings[];
  /** The name, the condition, or a loop's item. For a loop whose variable is left open, its list. */
  readonly value: Value;
  /** The load did not go this way: the condition is against it, or the loop has no such round. */
  readonly isBlocked: boolean;
}

export interface Candidate {
  /** Outermost first. It ends in a def, or in a defm whose name is only the start of the wanted one. */
  readonly path: readonly Visit[];
  readonly fillings: Fillings;
  /** Higher is nearer. */
  readonly score: number;
}

/**
 * Goes through the statements that make defs, working out only their names. It also takes the branches that the load
 * skipped, and gives each loop one more round, in which its variable is left open.
 */
export class NameSearch {
  /** Those with the best score. */
  nearest: Candidate[] = [];
  private readonly env: Carrier;
  private readonly freeNames = new FreeNames();
  private readonly keepers = new Map<Multiclass, boolean>();
  private readonly path: Visit[] = [];
  private visitsLeft = MOST_VISITS;

  constructor(
    context: TableGenContext,
    private readonly wanted: ByteString,
  ) {
    this.env = new Carrier(context);
  }

  search({ maker, moment }: OutermostMaker): void {
    this.env.visit(() => {
      this.env.clock.turnTo(moment);
      this.visit(maker, []);
    });
  }

  valueAfterwards(value: Value, scopes: readonly Bindings[]): Value {
    return this.env.visit(() => this.evaluate(value, scopes));
  }

  /** Lookups are settled too, as they are in the end. */
  private evaluate(value: Value, scopes: readonly Bindings[]): Value {
    const { env } = this;
    const bound = scopes.reduce(
      (result, scope) => (isConcrete(result) ? result : resolveOrKeep(result, scope.newPass(env, undefined))),
      value,
    );
    return isConcrete(bound) ? bound : resolveOrKeep(bound, noBindings().newFinalPass(env));
  }

  /** Those of the unknown parts of a name that depend on a loop's variable. */
  fillingsFor({ iterator }: LoopHead, fillings: Fillings): [Value, ByteString][] {
    return [...fillings].filter(([value]) => iterator && this.freeNames.of(value).includes(iterator.data));
  }

  private visit(maker: Maker, scopes: readonly Bindings[]): void {
    if (--this.visitsLeft < 0) return;
    if (maker.kind === "expansion") return this.visitExpansion(maker, scopes);
    if (maker.kind === "foreach") return this.visitLoop(maker, scopes);
    if (maker.kind === "def") {
      const value = this.evaluate(maker.name.value, scopes);
      for (const pattern of patternsOf(value)) this.offerDef({ maker, scopes, value, isBlocked: false }, pattern);
      return;
    }
    const value = this.evaluate(maker.source.value, scopes);
    const number = numberOf(value);
    const isBlocked = number !== undefined && Boolean(number) === (maker.kind === "else");
    this.enter({ maker, scopes, value, isBlocked }, maker.makers, scopes);
  }

  private visitExpansion(maker: Expansion, scopes: readonly Bindings[]): void {
    const { target, values } = maker.arguments;
    const value = this.evaluate(maker.name.value, scopes);
    if (!patternsOf(value).some((pattern) => mayBeInside(pattern, this.wanted)) && this.keepsName(target)) return;
    if (this.path.some((outer) => outer.maker.kind === "expansion" && outer.maker.arguments.target === target)) return;
    const visit = { maker, scopes, value, isBlocked: false };
    this.offerDefm(visit);
    const passed = values.map((each) => this.evaluate(each, scopes));
    this.enter(visit, target.makers, [bindArguments(target, passed, value)]);
  }

  private visitLoop(maker: LoopHead, scopes: readonly Bindings[]): void {
    const name = maker.iterator?.data;
    if (name === undefined) return;
    const list = this.evaluate(maker.source.value, scopes);
    const outer = scopes.filter(({ names }) => names[0] !== name);
    const isKnown = list.kind === Kind.List;
    for (const value of isKnown && this.visitsLeft > 0 ? list.operands : [])
      this.enter({ maker, scopes, value, isBlocked: false }, maker.makers, [new Bindings([name], [value]), ...outer]);
    this.enter(
      { maker, scopes, value: isKnown ? list : (maker.iterator as Value), isBlocked: isKnown },
      maker.makers,
      outer,
    );
  }

  private enter(visit: Visit, makers: readonly Maker[], scopes: readonly Bindings[]): void {
    this.path.push(visit);
    for (const maker of makers) this.visit(maker, scopes);
    this.path.pop();
  }

  private offerDef(visit: Visit, pattern: NamePattern): void {
    const { wanted, path } = this;
    const blocked = path.filter(({ isBlocked }) => isBlocked);
    const fillings = blocked.length > 0 && fill(pattern, wanted);
    if (!fillings) return;
    // Another round of a loop that has some helps only if it gives another name.
    const isIdle = ({ maker, value }: Visit): boolean =>
      maker.kind === "foreach" && value.operands.length > 0 && this.fillingsFor(maker, fillings).length === 0;
    if (blocked.some(isIdle)) return;
    let [known, digits] = [0, 0];
    for (const piece of pattern) {
      if (typeof piece === "string") known += piece.length;
      else if (isNumber(piece)) digits += fillings.get(piece)?.length ?? 0;
    }
    // A name that is nearly all unknown would fit anything.
    if (known === 0 || 3 * (known + digits) < wanted.length) return;
    this.offer(visit, fillings, known + digits / 2 + 1 / (4 + blocked.length + fillings.size));
  }

  private offerDefm(visit: Visit): void {
    const { wanted, path } = this;
    const { value } = visit;
    if (value.kind !== Kind.String || !wanted.startsWith(value.data) || 2 * value.data.length < wanted.length) return;
    const addsNothing = path.some((outer) => outer.maker.kind === "expansion" && outer.value.id === value.id);
    if (!addsNothing && !path.some(({ isBlocked }) => isBlocked)) this.offer(visit, new Map(), value.data.length);
  }

  private offer(last: Visit, fillings: Fillings, score: number): void {
    const best = this.nearest.at(0)?.score ?? 0;
    if (score < best) return;
    if (score > best) this.nearest = [];
    this.nearest.push({ path: [...this.path, last], fillings, score });
  }

  /** Whether every name that a multiclass makes holds `NAME` as it is. */
  private keepsName(multiclass: Multiclass): boolean {
    const keeps = (maker: Maker): boolean => {
      if ("makers" in maker) return maker.makers.every(keeps);
      if (!patternsOf(maker.name.value).every((pattern) => pattern.includes(multiclass.nameVariable))) return false;
      return maker.kind === "def" || this.keepsName(maker.arguments.target);
    };
    if (!this.keepers.has(multiclass))
      this.keepers.set(multiclass, true).set(multiclass, multiclass.makers.every(keeps));
    return this.keepers.get(multiclass) === true;
  }
}
