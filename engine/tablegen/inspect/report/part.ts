import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import type { SourceLocation } from "../../../inspect/location.ts";
import { QuestionError } from "../../../inspect/question.ts";
import { clipped, columns, page } from "../../../inspect/report/layout.ts";
import { placeText } from "../../../inspect/report/places.ts";
import type { Outcome } from "../../history/writes.ts";
import { locationOf, spanAt, writtenText } from "../explain/written-text.ts";
import type { PartCause, Waypoint } from "../expression/answers.ts";
import { FieldEvaluation, holderOf, isNamed, waypointOf, type PartTrail } from "../expression/field.ts";
import type { Hop } from "../expression/follow.ts";
import { notesOn } from "../expression/notes.ts";
import { requireParts } from "../expression/parts.ts";
import type { Term } from "../expression/term.ts";
import { expressionText } from "./expression-text.ts";
import { explanationJson, lineOf, type ExplanationJson, type StepJson } from "./json.ts";

const LINE_LENGTH = 200;

/** One line of the answer. */
interface Reason {
  readonly kind: "supplier" | "through" | "condition";
  readonly location: SourceLocation;
  readonly title: string;
}

const LEADS: Readonly<Record<Reason["kind"], string>> = {
  supplier: "supplied by",
  through: "through",
  condition: "because",
};

/** The two forms of what `tdscope explain --part` says. */
export function explainPart(
  database: Database,
  record: RecordKey,
  field: string,
  part: string,
  all = false,
): { text(): string; json(): object } {
  const evaluation = new FieldEvaluation(database, holderOf(database, record), { field });
  const trails = requireParts(evaluation.value, part, `${record.name}.${field}`).flatMap((each) =>
    evaluation.trailsOf(each),
  );
  if (trails.length === 0) throw new QuestionError(`no one write of ${record.name}.${field} gives '${part}'`);
  const causes = trails.map((trail) => evaluation.causeOf(trail, ""));
  return {
    text: () =>
      causes
        .map((cause) =>
          page([
            `${record.name}.${field}${cause.part} = ${clipped(cause.text, Infinity)}`,
            ...columns(
              reasonsOf(database, cause, all).map(({ kind, title, location }) => [
                `  ${LEADS[kind]}`,
                placeText(database, location),
                title,
              ]),
            ),
          ]),
        )
        .join("\n"),
    json() {
      const whole = explanationJson(database, { record, field }, { depth: 1 });
      return {
        ...whole,
        writes: writesOf(whole, trails),
        inputs: inputsOf(database, evaluation, trails),
        inputsCut: undefined,
        steps: causes
          .flatMap((cause) => reasonsOf(database, cause, all).map((reason) => ({ reason, cause })))
          .map(stepJson),
        parts: causes.map(partJson),
      };
    },
  };
}

/** Unless `all`, the way is one line, and so is each run of branches that were passed over. */
function reasonsOf(database: Database, { supplier, through, conditions, isCut }: PartCause, all: boolean): Reason[] {
  const placed = ({ name, location }: Waypoint): string => `${name} at ${placeText(database, location)}`;
  const [first, ...rest] = through.filter(({ isHandedOn }, index) => index === 0 || !isHandedOn);
  const way: Reason[] = all
    ? through.map(({ name, owner, location }) => ({ kind: "through", location, title: `${name}, ${owner}` }))
    : [{ kind: "through", location: first.location, title: [first.name, ...rest.map(placed)].join(" ← ") }];
  const because = conditions.flatMap(({ expression, verdict, cause, isPassedOver }, index): Reason[] => {
    const { location } = expression;
    if (all || !isPassedOver) {
      const title = `${clipped(expressionText(expression), LINE_LENGTH)} ${verdict}${cause ? `, from ${placed(cause)}` : ""}`;
      return [{ kind: "condition", location, title }];
    }
    if (conditions[index - 1]?.isPassedOver) return [];
    const run = conditions.slice(
      index,
      conditions.findIndex((each, at) => at > index && !each.isPassedOver),
    );
    const texts = run.map((each) => expressionText(each.expression, false));
    return [{ kind: "condition", location, title: `these are false: ${clipped(texts.join("; "), LINE_LENGTH)}` }];
  });
  const title = `${clipped(expressionText(supplier), LINE_LENGTH)}${isCut ? "  (not followed further)" : ""}`;
  return [{ kind: "supplier", location: supplier.location, title }, ...way, ...because];
}

function stepJson(
  { reason: { kind, location, title }, cause }: { reason: Reason; cause: PartCause },
  index: number,
): StepJson {
  const why = `${LEADS[kind]} ${title}`;
  return {
    kind,
    number: `${index + 1}`,
    ...lineOf(location),
    title,
    why,
    before: cause.text,
    after: cause.text,
    links: [],
    steps: [],
  };
}

function partJson({ part, text, supplier, through, conditions, isCut }: PartCause): object {
  return {
    part,
    text,
    supplier: { text: expressionText(supplier, false), ...lineOf(supplier.location) },
    through: through.map(({ name, owner, location }) => ({ name, owner, ...lineOf(location) })),
    conditions: conditions.map(({ expression, verdict, cause }) => ({
      text: expressionText(expression, false),
      verdict,
      ...lineOf(expression.location),
      cause: cause ? { name: cause.name, ...lineOf(cause.location) } : null,
    })),
    ...(isCut && { isCut }),
  };
}

function writesOf({ writes }: ExplanationJson, trails: readonly PartTrail[]): ExplanationJson["writes"] {
  const used = trails.map(
    ({
      trail: {
        hops: [{ definition }],
      },
    }) => {
      const { event, write } = definition.outcome as Outcome;
      const { file, line } = locationOf(definition.term.context.sources, spanAt(event.subject.position));
      return `${file}:${line} ${write?.bits?.toReversed() ?? null}`;
    },
  );
  return writes.filter(({ wins, file, line, bits }) => wins && used.includes(`${file}:${line} ${bits}`));
}

/** The names on the way, in the supplier and in the conditions. */
function inputsOf(
  { model }: Database,
  evaluation: FieldEvaluation,
  trails: readonly PartTrail[],
): ExplanationJson["inputs"] {
  const namesIn = (term: Term): Hop[] =>
    notesOn(term).flatMap((note) =>
      note.kind === "opens"
        ? evaluation.follower
            .definitionsOf(note.term)
            .slice(0, 1)
            .map((definition) => ({ definition, final: note.term.final }))
        : [],
    );
  const hops = trails.flatMap(({ trail: { hops, supplier, conditions } }) => [
    ...hops,
    ...namesIn(supplier),
    ...conditions.flatMap((condition) => [...namesIn(condition), ...evaluation.hopsBehind(condition)]),
  ]);
  const inputs = hops.filter(isNamed).flatMap((hop) => {
    const { name, owner, location } = waypointOf(hop);
    const { context, written } = hop.definition.term;
    const value = writtenText(context.sources, written, LINE_LENGTH);
    return hop.final ? [{ name, owner, value, final: model.print(hop.final), ...lineOf(location) }] : [];
  });
  return [...new Map(inputs.map((input) => [JSON.stringify(input), input])).values()];
}
