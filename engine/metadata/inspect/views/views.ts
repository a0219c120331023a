import type { Views } from "../../../inspect/views/view.ts";
import { codeView } from "./code.ts";
import { typeView } from "./types.ts";
import { variableView } from "./variables.ts";

export const views: Views = { all: [typeView, variableView, codeView] };
