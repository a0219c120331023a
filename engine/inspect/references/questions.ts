import * as v from "valibot";
import { recordKeySchema } from "../browse/record-ref.ts";
import { forRecord } from "../extras.ts";
import { slowQuestion } from "../question.ts";
import { pageEntries } from "../table/paging.ts";
import { usedBy } from "./used-by.ts";

export const referenceQuestions = {
  usedBy: slowQuestion(
    v.object({
      record: recordKeySchema,
      filter: v.optional(v.string(), ""),
      toggled: v.optional(v.array(v.string()), []),
      ...pageEntries,
    }),
    function* (database, args) {
      return yield* usedBy(yield* forRecord(database, args.record), args);
    },
  ),
};
