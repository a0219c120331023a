import { toDisplay } from "../../../context/bytes.ts";
import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import { shortened } from "../../../inspect/text.ts";
import { EventKind, eventsOf } from "../../history/events.ts";
import { numberOf } from "../../values/numbers.ts";
import { Kind, type StringValue, type Value } from "../../values/value.ts";
import { explainerOf } from "../explain/explainer.ts";
import { brief } from "../explain/shown.ts";
import { locationOf } from "../explain/written-text.ts";
import type { EvaluatedField, PartCause, PartCondition, ValuePiece, Waypoint } from "./answers.ts";
import { fieldDefinitions, type Definition } from "./definitions.ts";
import { Follower, type Hop, type Trail } from "./follow.ts";
import { findParts, partText, piecesOf, spellPart, type Part } from "./parts.ts";
import { Presenter, textSpanOf } from "./presenter.ts";
import { operandAt } from "./rounds.ts";
import { Evaluation, type Holder, type Term } from "./term.ts";

const MOST_TEXT_PIECES = 100;
const TEXT_PIECE_LENGTH = 200;

/** What the reader has chosen in a field's evaluated expression. */
export interface FieldChoice {
  readonly field: string;
  /** As `--part` takes it. */
  readonly part?: string;
  /** The keys of the names that are open. */
  readonly open?: string[];
}

export interface PartTrail {
  readonly part: Part;
  readonly trail: Trail;
}

export function holderOf(database: Database, key: RecordKey): Holder {
  const explainer = explainerOf(database);
  // For one use of an instance this is a stand-in, whose values belong to a replay.
  const asked = explainer.record(key);
  const [first] = eventsOf(asked.history);
  const use = first?.kind === EventKind.Instantiate ? first.subject.arguments : undefined;
  return { evaluation: new Evaluation(explainer.context), record: (use && asked.reference?.data) ?? asked, use };
}

/** One field of one record, for the length of a question. */
export class FieldEvaluation {
  readonly follower = new Follower();
  readonly presenter: Presenter;
  readonly value: Value;
  readonly definitions: readonly Definition[];

  constructor(
    database: Database,
    readonly holder: Holder,
    private readonly choice: FieldChoice,
  ) {
    const { record } = holder;
    const field = explainerOf(database).field(record, choice.field);
    this.value = record.values[record.layout.slotOf(field)];
    this.definitions = fieldDefinitions(holder, field);
    this.presenter = new Presenter(this.follower, new Set(choice.open));
  }

  answer(): EvaluatedField {
    const { part } = this.choice;
    const computed = this.definitions.filter(({ term }) => term.written.form !== "literal");
    const trails = part ? findParts(this.value, part).flatMap((each) => this.trailsOf(each)) : [];
    return {
      causes: trails.map((each, index) => this.causeOf(each, `part${index}`)),
      expressions: this.presenter.definitions(computed, "write"),
      // A single literal has nothing to tell of its parts.
      pieces: computed.length > 0 || this.definitions.length > 1 ? this.pieces() : [],
    };
  }

  /** One for each stretch of the part that came its own way. */
  trailsOf(part: Part, most = Infinity): PartTrail[] {
    const { path, range } = part;
    const follow = (...last: number[]): Trail | undefined =>
      this.follower.fromField(this.definitions, [...path, ...last]);
    if (!range) {
      const trail = follow();
      return trail ? [{ part, trail }] : [];
    }
    const isText = operandAt(this.value, path)?.kind === Kind.String;
    const trails: PartTrail[] = [];
    for (let [start] = range, end; start < range[1] && trails.length < most; start = end) {
      const trail = follow(start);
      end = isText ? Math.min(range[1], start + (trail?.reach ?? Infinity)) : start + 1;
      if (!trail) continue;
      const last = trails.at(-1);
      const from =
        !isText && last?.part.range?.[1] === start && isSameWay(last.trail, trail)
          ? trails.pop()?.part.range?.[0]
          : start;
      trails.push({ part: { path, range: [from ?? start, end] }, trail });
    }
    return isText ? trails : trails.reverse();
  }

  causeOf({ part, trail }: PartTrail, key: string): PartCause {
    const { supplier, hops, conditions, isCut } = trail;
    for (const { definition } of hops.filter(isNamed)) this.presenter.shown.push(definition.term);
    const owner = hops.findLast(isNamed)?.definition.owner ?? "";
    const through = hops.filter(isNamed).map(waypointOf);
    const tests = distinct(conditions);
    const isEarlyMiss = (index: number): boolean => index >= 0 && index < tests.length - 1 && isFalse(tests[index]);
    return {
      part: spellPart(this.value, part),
      text: partText(this.holder.evaluation.context, this.value, part),
      supplier: this.presenter.expression(supplier, key, "", owner),
      through: through.map((each, index) => ({ ...each, isHandedOn: each.name === through[index + 1]?.name })),
      conditions: tests.map((condition, index) => ({
        ...this.conditionOf(condition, `${key}.if${index}`),
        isPassedOver: isEarlyMiss(index) && (isEarlyMiss(index - 1) || isEarlyMiss(index + 1)),
      })),
      isCut,
    };
  }

  /** The names that a condition has its value from, nearest first. */
  hopsBehind(condition: Term): Hop[] {
    if (condition.form?.operator.name === "!not") return this.hopsBehind(condition.operands[0]);
    return this.follower.follow(condition, []).hops.filter(isNamed);
  }

  private conditionOf(condition: Term, key: string): Omit<PartCondition, "isPassedOver"> {
    const value = condition.final as Value;
    const hops = this.hopsBehind(condition);
    const read = hops.findLast(({ definition }) => definition.outcome);
    // A field of another def says more than the argument that it was set from.
    const holder = read?.definition.term.scope.holder;
    const cause = holder && holder !== this.holder && !holder.call ? read : hops.at(-1);
    return {
      expression: this.presenter.expression(condition, key, "", "", { isValueTold: true }),
      verdict: `is ${condition.isKey ? brief(value, condition.context) : !isFalse(condition)}`,
      ...(cause && { cause: waypointOf(cause) }),
    };
  }

  private pieces(): ValuePiece[] {
    const { value, holder } = this;
    if (value.kind === Kind.String) return this.textPieces(value);
    const hasParts = [Kind.List, Kind.Dag, Kind.Bits].includes(value.kind) && value.operands.length > 0;
    return hasParts ? piecesOf(holder.evaluation.context, value) : [];
  }

  private textPieces(value: StringValue): ValuePiece[] {
    const trails = this.trailsOf({ path: [], range: [0, value.data.length] }, MOST_TEXT_PIECES);
    const pieces = trails.map(({ part }) => ({
      text: shortened(toDisplay(value.data.slice(...(part.range ?? []))), TEXT_PIECE_LENGTH),
      part: spellPart(value, part),
    }));
    const isWhole = trails.at(-1)?.part.range?.[1] === value.data.length;
    return pieces.length === 0 ? [] : [{ text: '"' }, ...pieces, { text: isWhole ? '"' : '…"' }];
  }
}

export function evaluatedField(database: Database, record: RecordKey, choice: FieldChoice): EvaluatedField {
  return new FieldEvaluation(database, holderOf(database, record), choice).answer();
}

export function isNamed({ definition }: Hop): boolean {
  return !definition.isOfRound;
}

export function waypointOf({ definition: { name, owner, term } }: Hop): Waypoint {
  return { name, owner, location: locationOf(term.context.sources, textSpanOf(term)) };
}

function isFalse({ isKey, final }: Term): boolean {
  return !isKey && final !== undefined && numberOf(final) === 0;
}

/** A record that is read twice is chosen by the same conditions twice. */
function distinct(conditions: readonly Term[]): Term[] {
  const keyOf = ({ written, final }: Term): string => `${written.start} ${written.end} ${final?.id}`;
  return [...new Map(conditions.toReversed().map((each) => [keyOf(each), each])).values()].reverse();
}

function isSameWay(left: Trail, right: Trail): boolean {
  const isSame = left.supplier === right.supplier && left.hops.length === right.hops.length;
  return isSame && left.hops.every(({ definition }, index) => definition === right.hops[index].definition);
}
