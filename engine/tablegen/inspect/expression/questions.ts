import * as v from "valibot";
import { recordKeySchema } from "../../../inspect/browse/record-ref.ts";
import { question } from "../../../inspect/question.ts";
import { evaluatedField } from "./field.ts";
import { valuesInSource } from "./source-values.ts";

const choiceSchema = v.object({
  field: v.string(),
  part: v.optional(v.string()),
  open: v.optional(v.array(v.string())),
});

export const expressionQuestions = {
  evaluatedField: question(v.object({ record: recordKeySchema, ...choiceSchema.entries }), (database, asked) =>
    evaluatedField(database, asked.record, asked),
  ),
  valuesInSource: question(
    v.object({ record: recordKeySchema, file: v.string(), choice: v.optional(choiceSchema) }),
    (database, { record, file, choice }) => valuesInSource(database, record, file, choice),
  ),
};
