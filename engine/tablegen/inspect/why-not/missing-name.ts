import { toBytes, toDisplay } from "../../../context/bytes.ts";
import type { Span } from "../../../context/sources.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import { inSteps } from "../../../inspect/query/steps.ts";
import type { TableGenContext } from "../../context.ts";
import type { LoopHead } from "../../history/events.ts";
import { FIELD_ACCESS } from "../../operators/lookups.ts";
import { isConcrete, Kind, type Value } from "../../values/value.ts";
import { isUnnamed } from "../explain/describe-event.ts";
import { readableValue } from "../explain/shown.ts";
import { locationOf, spanAt, writtenText } from "../explain/written-text.ts";
import { tableGenOf } from "../open.ts";
import type { NearMiss, NearStatement } from "./answers.ts";
import { isNumber } from "./name-pattern.ts";
import { NameSearch, type Candidate, type Visit } from "./name-search.ts";
import { switchedOff } from "./switched-off.ts";

const MOST_MISSES = 3;
const MAKERS_PER_TURN = 64;
const TEXT_LENGTH = 120;
const ITEMS_SHOWN = 8;

/** For a name that no record has: the statements that came nearest to making it. */
export function* nearMisses(database: Database, name: string): Work<NearMiss[]> {
  const { context, model } = tableGenOf(database);
  if (model.findDef(name) || model.failures?.absenceOf("def", name)?.isCertain) return [];
  const wanted = toBytes(name);
  const skipped = switchedOff(database, wanted);
  if (skipped.length > 0) return skipped.slice(0, MOST_MISSES);
  const search = new NameSearch(context, wanted);
  const { makers } = context.namespace;
  yield* inSteps(makers.length, MAKERS_PER_TURN, (index) => search.search(makers[index]));
  // The rounds of a loop tell the same story.
  const distinct: Candidate[] = [];
  for (const candidate of search.nearest) {
    const isRepeat = ({ path }: Candidate): boolean =>
      path.every(({ maker }, at) => maker === candidate.path[at]?.maker);
    if (distinct.length < MOST_MISSES && !distinct.some(isRepeat)) distinct.push(candidate);
  }
  return distinct.map((candidate) => new MissTeller(context, search, candidate).tell());
}

class MissTeller {
  constructor(
    private readonly context: TableGenContext,
    private readonly search: NameSearch,
    private readonly candidate: Candidate,
  ) {}

  tell(): NearMiss {
    return this.candidate.path.map((visit) => this.statement(visit));
  }

  private statement(visit: Visit): NearStatement {
    const { sources } = this.context;
    const { maker, value, isBlocked } = visit;
    const written = (span: Span): string => writtenText(sources, span, TEXT_LENGTH);
    const told = (text: string, span: Span, obstacle?: string | false): NearStatement => ({
      text,
      location: locationOf(sources, span),
      ...(obstacle && { obstacle }),
    });
    if (maker.kind === "def") return told(`def ${written(maker.name)}`, maker.name);
    if (maker.kind === "expansion") {
      const { user, arguments: use } = maker;
      const isLast = visit === this.candidate.path.at(-1);
      const obstacle = isLast && `NAME is ${this.spell(value)} here, but no def in ${use.target.label} gets this name.`;
      if ("label" in user) return told(`parent multiclass ${written(use)}`, use, obstacle);
      return told(`defm ${isUnnamed(user) ? "" : `${written(user.name)} `}: ${written(use)}`, user.name, obstacle);
    }
    if (maker.iterator === undefined) {
      const text = `${maker.kind === "else" ? "else of " : ""}if ${written(maker.source)}`;
      return told(text, maker.source, isBlocked && this.branchObstacle(maker, visit));
    }
    const item = isBlocked || value === maker.iterator ? written(maker.source) : this.spell(value);
    const text = `foreach ${maker.iterator.data.text} = ${item}`;
    return told(text, spanAt(maker.position, "foreach".length), isBlocked && this.loopObstacle(maker, value));
  }

  private branchObstacle({ kind, source }: LoopHead, { scopes }: Visit): string {
    const facts = [...namesIn(source.value)].flatMap((name) => {
      const value = this.search.valueAfterwards(name, scopes);
      return isConcrete(value) ? [`${this.spell(name)} = ${this.spell(value)}`] : [];
    });
    const outcome = kind === "else" ? "true, so the else is skipped" : "false";
    return `The condition is ${outcome}${facts.length > 0 ? `: ${facts.join(", ")}` : ""}.`;
  }

  private loopObstacle(loop: LoopHead, { operands }: Value): string {
    if (operands.length === 0) return "Its list is empty.";
    const needs = this.search
      .fillingsFor(loop, this.candidate.fillings)
      .map(([value, text]) => `${this.spell(value)} to be ${isNumber(value) ? text : `"${toDisplay(text)}"`}`);
    const items = operands.map((item, at) =>
      at < ITEMS_SHOWN - 1 || at === operands.length - 1 ? this.spell(item) : "…",
    );
    const taken = items.filter((item, at) => item !== "…" || items[at - 1] !== "…").join(", ");
    return `The name needs ${needs.join(" and ")}, but ${loop.iterator?.data.text} takes only ${taken}.`;
  }

  private spell(value: Value): string {
    return readableValue(value, this.context, TEXT_LENGTH);
  }
}

/** The variables in a condition, each with the fields that are read from it. */
function namesIn(condition: Value): Set<Value> {
  const isName = (value: Value): boolean =>
    value.kind === Kind.Variable ||
    (value.kind === Kind.Operation && value.data.operator === FIELD_ACCESS && isName(value.operands[0]));
  const names = new Set<Value>();
  const parts = new Set([condition]);
  for (const part of parts) {
    if (isName(part)) names.add(part);
    else for (const operand of part.operands) parts.add(operand);
  }
  return names;
}
