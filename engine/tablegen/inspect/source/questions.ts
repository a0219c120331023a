import * as v from "valibot";
import { question, slowQuestion } from "../../../inspect/question.ts";
import { letScope } from "./let-scopes.ts";
import { madeDefs, madeDefsSchema } from "./made.ts";
import { symbolKeySchema, symbolNames, symbolPage } from "./symbol-page.ts";

export const statementQuestions = {
  madeDefs: slowQuestion(madeDefsSchema, madeDefs),
  letScopes: question(
    v.object({ ids: v.array(v.pipe(v.number(), v.safeInteger(), v.minValue(0))) }),
    (database, { ids }) => ids.map((id) => letScope(database, id)),
  ),
  symbolNames: question(v.object({}), symbolNames),
  symbolPage: slowQuestion(symbolKeySchema, symbolPage),
};
