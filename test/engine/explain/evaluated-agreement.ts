import { explainerOf } from "../../../engine/tablegen/inspect/explain/explainer.ts";
import { FieldEvaluation, holderOf } from "../../../engine/tablegen/inspect/expression/field.ts";
import { notesOn } from "../../../engine/tablegen/inspect/expression/notes.ts";
import { roundsOf } from "../../../engine/tablegen/inspect/expression/rounds.ts";
import { fit } from "../../../engine/tablegen/records/edits.ts";
import { isConcrete, Kind } from "../../../engine/tablegen/values/value.ts";

// The steps come from watching a replay, and the evaluated expression from carrying each part by itself.

const MOST_STEPS = 3_000;
const MOST_TERMS = 300;
const REWRITES = ["defvar", "argument", "name", "variable", "field", "fold", "branch", "cast"];

const placeOf = ({ tick }, { start, end }) => `${tick} ${start}-${end}`;

/** The one part that a step marks. */
function markedIn(shown) {
  const marked = shown.filter(({ marks }) => marks);
  let { value, marks } = marked.length === 1 ? marked[0] : ({} as never);
  while (value && marks instanceof Map) {
    const inner = [...marks].filter(([, each]) => each);
    if (inner.length !== 1 || value.kind === Kind.Bits) return undefined;
    [value, marks] = [value.operands[inner[0][0]], inner[0][1]];
  }
  return value;
}

/** By record and span, what the steps put there and which branches they took. None if there are too many steps. */
function toldBySteps(database, key, field) {
  const explainer = explainerOf(database);
  const values = new Map<string, Set<string | undefined>>();
  const branches = new Map<string, Set<number>>();
  const note = (map, place, what) => map.set(place, new Set(map.get(place)).add(what));
  return explainer.withSteps(key, field, (own) => {
    const nodes = own.map((node) => ({ node, record: explainer.record(key) }));
    for (const { node, record } of nodes) {
      if (node.isOverridden) continue;
      const inner = explainer
        .nestedOf(node)
        .map((each) => ({ node: each, record: node.input?.field?.record ?? record }));
      if (nodes.push(...inner) > MOST_STEPS) return undefined;
      if (!REWRITES.includes(node.kind) || node.title.startsWith("to ")) continue;
      const value = markedIn(node.after());
      note(values, placeOf(record, node.span), value && isConcrete(value) ? database.model.print(value) : undefined);
      const [, side, arm] = /takes (?:its (then|else)|(?:arm|case) (\d+))/.exec(node.title) ?? [];
      if (node.kind === "branch" && (side || arm))
        note(branches, placeOf(record, node.span), side ? (side === "then" ? 1 : 2) : 2 * +arm - 1);
    }
    return { values, branches };
  });
}

/** Where the evaluated expressions of a def, with every name open, differ from its steps, and how much was compared. */
export function checkEvaluated(database, record) {
  const { model, context } = database;
  const key = { kind: "def" as const, name: model.nameOf(record) };
  const result = { faults: [], values: 0, branches: 0, parts: 0 };
  for (const { name: field } of model.fieldsOf(record)) {
    const evaluation = new FieldEvaluation(database, holderOf(database, key), { field });
    const { definitions, follower, value, holder } = evaluation;
    const fault = ({ written }, text) =>
      result.faults.push(`${key.name}.${field}: ${context.sources.textOf(written)} ${text}`.slice(0, 500));
    const [{ term: root, outcome }] = definitions;
    if (
      definitions.length === 1 &&
      !outcome.write?.bits &&
      isConcrete(value) &&
      (root.final || !context.sources.textOf(root.written).includes("!instances"))
    ) {
      const { type } = record.layout.fields().find(({ name }) => name.text === field);
      const stored = fit(holder.evaluation.carrierOf(record), root.final, type);
      if (!stored || model.print(stored) !== model.print(value))
        fault(root, `is ${model.print(root.final)}, not ${model.print(value)}`);
    }

    const told = toldBySteps(database, key, field);
    const terms = new Set(told ? definitions.map(({ term }) => term) : []);
    for (const outer of terms) {
      for (const note of notesOn(outer)) {
        const { term, span } = note;
        // The steps do not go into the fields of other defs.
        if (note.kind === "opens" && terms.size < MOST_TERMS) {
          const inner =
            roundsOf(term)?.map(({ body }) => body) ?? follower.definitionsOf(term).map((each) => each.term);
          for (const each of inner) if (each.scope.holder === holder || each.scope.holder.call) terms.add(each);
        }
        // The steps tell of a slice bit by bit.
        if (note.kind !== "value" || term.written.form === "slice") continue;
        const values = told.values.get(placeOf(term.scope.holder.record, span));
        const taken = told.branches.get(placeOf(term.scope.holder.record, span));
        if (
          values &&
          !values.has(undefined) &&
          isConcrete(term.final) &&
          ++result.values &&
          !values.has(model.print(note.value))
        )
          fault(term, `is ${model.print(note.value)}, but ${[...values].join(" or ")} in the steps`);
        if (
          taken &&
          term.taken &&
          !context.sources.textOf(span).startsWith("!switch") &&
          ++result.branches &&
          !taken.has(term.taken)
        )
          fault(term, `takes operand ${term.taken}, but ${[...taken]} in the steps`);
      }
    }

    // Each piece of a string that a literal supplied is in that literal.
    if (value.kind !== Kind.String) continue;
    for (const { part, trail } of evaluation.trailsOf({ path: [], range: [0, value.data.length] })) {
      const { written } = trail.supplier;
      if (written.value.kind !== Kind.String || written.form !== "literal") continue;
      result.parts++;
      if (!written.value.data.includes(value.data.slice(...part.range)))
        fault(trail.supplier, `does not hold ${part.range}`);
    }
  }
  return result;
}
