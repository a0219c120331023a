import * as v from "valibot";
import { question, slowQuestion } from "../question.ts";
import { pageEntries } from "../table/paging.ts";
import { listPools, poolEntries } from "./pools.ts";

export const poolQuestions = {
  pools: question(v.object({}), listPools),
  poolEntries: slowQuestion(
    v.object({ pool: v.string(), filter: v.optional(v.string(), ""), ...pageEntries }),
    poolEntries,
  ),
};
