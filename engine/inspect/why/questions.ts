import * as v from "valibot";
import { baselineOf, diffAgainst } from "../compare/baselines.ts";
import { withoutHidden, type Change, type Diff } from "../compare/diff.ts";
import { findChange } from "../compare/marks.ts";
import { changeKeySchema, diffSchema, filterSchema, optionsOf } from "../compare/questions.ts";
import type { Database, Work } from "../database.ts";
import { Recent } from "../query/caches.ts";
import { stage } from "../query/steps.ts";
import { QuestionError, slowQuestion } from "../question.ts";
import { pageEntries } from "../table/paging.ts";
import { explainBothSides } from "./both-sides.ts";
import { writeMarkdown } from "./markdown.ts";
import type { CauseModel } from "./model.ts";
import { OldSides } from "./old-side.ts";
import { causePage } from "./pages.ts";
import { findCauses, type Why } from "./why.ts";

type Choice = v.InferOutput<typeof diffSchema>;

/** For the questions of a language that has a `CauseModel`. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type
export function causeQuestions(model: CauseModel) {
  const oldSides = new OldSides(model);

  function* whyOf(database: Database, choice: Choice): Work<[Diff, Why]> {
    const whole = yield* diffAgainst(database, choice.against, optionsOf(choice));
    const diff = withoutHidden(whole, choice);
    const known = database.index(foundCauses);
    const recent = known.get(whole) ?? new Recent<Why>(2);
    known.set(whole, recent);
    return [diff, yield* recent.get(JSON.stringify(diff.options), () => search(database, choice, diff))];
  }

  function* search(database: Database, { against }: Choice, diff: Diff, excerpt?: Change): Work<Why> {
    const { inputs } = baselineOf(database, against).old;
    if (!inputs) throw new QuestionError("the other side is in another language, so no edit leads from it to this one");
    const workbench = oldSides.of(database, against, inputs);
    const old = yield* stage(0, 0.5, workbench.database());
    return yield* stage(0.5, 1, findCauses(diff, [old, database], model, { workbench, excerpt }));
  }

  return {
    changesByCause: slowQuestion(
      v.object({ diff: diffSchema, filter: v.optional(filterSchema, {}), closed: v.array(v.string()), ...pageEntries }),
      function* (database, args) {
        const [diff, why] = yield* whyOf(database, args.diff);
        return causePage(diff, why, args);
      },
    ),

    /** Null if the diff has no such change, as after another edit. */
    bothExplanations: slowQuestion(
      v.object({ diff: diffSchema, change: changeKeySchema, field: v.string() }),
      function* (database, args) {
        const diff = yield* diffAgainst(database, args.diff.against, optionsOf(args.diff));
        const change = findChange(database, diff, args.change);
        const at = change?.fields.findIndex(({ name }) => name === args.field) ?? -1;
        if (!change || at < 0) return null;
        // An anonymous record may take its causes from other changes. Any other is traced alone, which is quick.
        const why = change.record.isNumbered
          ? (yield* whyOf(database, args.diff))[1]
          : yield* search(database, args.diff, diff, change);
        const causes = why.blames.get(change)?.[at].causes ?? [];
        return { causes, sides: explainBothSides(diff, why, model, change, args.field) };
      },
    ),

    changesAsMarkdown: slowQuestion(v.object({ diff: diffSchema }), function* (database, args) {
      const [diff, why] = yield* whyOf(database, args.diff);
      let text = "";
      writeMarkdown(diff, (line) => (text += `${line}\n`), why);
      return text;
    }),
  };
}

function foundCauses(): WeakMap<Diff, Recent<Why>> {
  return new WeakMap();
}
