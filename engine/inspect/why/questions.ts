import * as v from "valibot";
import { baselineOf, diffAgainst } from "../compare/baselines.ts";
import { withoutHidden, type Diff } from "../compare/diff.ts";
import { findChange } from "../compare/marks.ts";
import { changeKeySchema, diffSchema, filterSchema, optionsOf } from "../compare/questions.ts";
import type { Database, Work } from "../database.ts";
import { QuestionError, slowQuestion } from "../question.ts";
import { pageEntries } from "../table/paging.ts";
import { explainBothSides } from "./both-sides.ts";
import { writeMarkdown } from "./markdown.ts";
import type { CauseModel, LoadInputs } from "./model.ts";
import { causePage } from "./pages.ts";
import { findCauses, type Why } from "./why.ts";

/** For the questions of a language that has a `CauseModel`. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type
export function causeQuestions(model: CauseModel) {
  /** Each lasts as long as its baseline, through the updates of the new side. */
  const oldSides = new WeakMap<LoadInputs, Database>();

  function* whyOf(database: Database, choice: v.InferOutput<typeof diffSchema>): Work<[Diff, Why]> {
    const diff = yield* diffAgainst(database, choice.against, optionsOf(choice));
    const known = database.index(foundCauses);
    const why = known.get(diff) ?? (yield* findCauses(diff, [oldSide(database, choice), database], model));
    known.set(diff, why);
    return [diff, why];
  }

  function oldSide(database: Database, { against }: v.InferOutput<typeof diffSchema>): Database {
    const { inputs } = baselineOf(database, against).old;
    if (!inputs) throw new QuestionError("the other side is in another language, so no edit leads from it to this one");
    const old = oldSides.get(inputs) ?? model.loadAgain(inputs, database);
    oldSides.set(inputs, old);
    return old;
  }

  return {
    changesByCause: slowQuestion(
      v.object({ diff: diffSchema, filter: v.optional(filterSchema, {}), closed: v.array(v.string()), ...pageEntries }),
      function* (database, args) {
        const [diff, why] = yield* whyOf(database, args.diff);
        return causePage(withoutHidden(diff, args.diff), why, args);
      },
    ),

    /** Null if the diff has no such change, as after another edit. */
    bothExplanations: slowQuestion(
      v.object({ diff: diffSchema, change: changeKeySchema, field: v.string() }),
      function* (database, args) {
        const [diff, why] = yield* whyOf(database, args.diff);
        const change = findChange(database, diff, args.change);
        const at = change?.fields.findIndex(({ name }) => name === args.field) ?? -1;
        if (!change || at < 0) return null;
        const causes = why.blames.get(change)?.[at].causes ?? [];
        return { causes, sides: explainBothSides(diff, why, model, change, args.field) };
      },
    ),

    changesAsMarkdown: slowQuestion(v.object({ diff: diffSchema }), function* (database, args) {
      const [diff, why] = yield* whyOf(database, args.diff);
      let text = "";
      writeMarkdown(withoutHidden(diff, args.diff), (line) => (text += `${line}\n`), why);
      return text;
    }),
  };
}

function foundCauses(): WeakMap<Diff, Why> {
  return new WeakMap();
}
