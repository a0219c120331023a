import { expect, test } from "vitest";
import { records } from "../../engine/tablegen/evaluate.ts";
import { defsIn, SPELLED_OUT } from "../../engine/tablegen/versions.ts";
import { runProbe } from "./reference.ts";

test.for(SPELLED_OUT)("%s, as the reference has it when spelled out", ([, written, spelledOut, llvmVersion]) => {
  expect(defsIn(records(written, { llvmVersion }))).toBe(defsIn(runProbe(spelledOut).stdout));
});
