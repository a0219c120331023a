import type { Views } from "../../../inspect/views/view.ts";
import { groupView } from "./closures/view.ts";
import { instructionView } from "./instruction/view.ts";
import { setView } from "./members/view.ts";
import { parseSpelledSubject } from "./names/search.ts";
import { conditionView, opView } from "./ops/view.ts";
import { registerView } from "./registers/view.ts";

/** Each has a folder beside this file. They know LLVM's shared classes, and no name of one target. */
export const views: Views = {
  all: [instructionView, setView, registerView, groupView, opView, conditionView],
  parseSubject: parseSpelledSubject,
};
