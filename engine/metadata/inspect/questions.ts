import * as v from "valibot";
import { question, slowQuestion } from "../../inspect/question.ts";
import { pageEntries } from "../../inspect/table/paging.ts";
import { nodeStory } from "./explain.ts";
import { neighbourhood } from "./neighbourhood.ts";
import { whyNotMerged } from "./not-merged.ts";
import { listDumps, passTimeline } from "./passes/timeline.ts";
import { moduleUses } from "./uses.ts";

export const metadataQuestions = {
  nodeStory: question(v.object({ name: v.string() }), nodeStory),
  nodeNeighbourhood: question(v.object({ name: v.string(), isWide: v.optional(v.boolean(), false) }), neighbourhood),
  nodeModuleUses: question(v.object({ name: v.string(), ...pageEntries }), moduleUses),
  whyNotMerged: question(v.object({ left: v.string(), right: v.string() }), whyNotMerged),
  dumps: question(v.object({}), listDumps),
  passTimeline: slowQuestion(v.object({}), (database) => database.slowIndex(passTimeline)),
};
