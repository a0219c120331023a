import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { casesIn, readBytes } from "./cases.ts";
import { jsonOf, load } from "./evaluate.ts";
import { outcomeFrom, outcomeOf } from "./outcome.ts";
import { linesOf, PROBE_OPTIONS, probeFiles, readProbes } from "./probes.ts";

const readOrEmpty = (path: string) => (existsSync(path) ? readBytes(path) : "");

describe.for([true, false])("with shortcuts %s", (shortcuts) => {
  test.for(casesIn("accept"))("$name prints as the reference does", ({ name, source, beside }) => {
    const context = load(source, { path: name, shortcuts });
    expect(outcomeOf(context)).toEqual(outcomeFrom(readBytes(beside("records")), readOrEmpty(beside("stderr"))));
    expect(jsonOf(context)).toBe(readBytes(beside("json")));
  });

  test.for(casesIn("reject"))("$name fails where the reference does", ({ name, source, beside }) => {
    const context = load(source, { path: name, shortcuts });
    expect(outcomeOf(context)).toEqual(outcomeFrom("", readBytes(beside("stderr"))));
  });

  test.for(probeFiles())("the probes of %s end as they do in the reference", (file) => {
    for (const { source, reference, ours } of readProbes(file)) {
      const found = linesOf(outcomeOf(load(source, { ...PROBE_OPTIONS, shortcuts })));
      expect.soft(found, source).toEqual(ours.length > 0 ? ours : reference);
    }
  });
});
