import { expect, test } from "vitest";
import { casesIn } from "./cases.ts";
import { load, recordsOf, reportOf } from "./evaluate.ts";

/** What the first line of each case asks for: the start of each diagnostic, and a part of the records. */
const EXPECTED: Record<string, { diagnostics: string[]; records?: string }> = {
  "class-inherits-from-itself": { diagnostics: ["3:15: error: the class 'Truck' cannot be its own superclass"] },
  "con-different-operators": { diagnostics: ["4:5: error: !con needs dags with the same operator"] },
  "cond-mixing-bits-and-int": { diagnostics: [], records: "  bits<2> setting = { user{1}, user{0} };" },
  "division-by-zero-in-defvar": { diagnostics: ["4:16: error: division by zero in !div(360, 0)"] },
  "dump-cast-to-missing-record": { diagnostics: ["5:6: error: !cast finds no record named 'leeds'"] },
  "dump-in-multiclass-with-extra-class": {
    diagnostics: ["4:3: note: expanding scope"],
    records: "def scope_p {\t// Traced\n",
  },
  "endif-without-final-newline": { diagnostics: ["5:1: warning: llvm-tblgen needs a newline"], records: "def flour {" },
  "getdagname-index-past-end": { diagnostics: ["3:5: error: the index of !getdagname, 1000000, is out of range"] },
  "getdagopname-of-unnamed-operator": { diagnostics: [], records: "  string label = ?;" },
  "match-invalid-regex": { diagnostics: ["2:5: error: invalid regular expression 'a+?'"] },
  "named-argument-with-undefined-value": { diagnostics: ["5:26: error: the variable 'narow' is not defined"] },
  "negative-bits-width": { diagnostics: ["3:8: error: the width of a bits type cannot be negative"] },
  "recursion-guarded-by-cond": { diagnostics: ["4:35: error: runaway recursion: 'Digits'"] },
  "recursion-guarded-by-field": { diagnostics: ["4:43: error: runaway recursion: 'Countdown'"] },
  "subst-with-empty-pattern": { diagnostics: ["5:5: error: the pattern of !subst is empty"] },
  "substr-past-end-in-defvar": { diagnostics: ["3:17: error: the start of !substr, 3, is past the end"] },
};

test.for(casesIn("explain-the-fault"))("$name does what its first line says", ({ name, source }) => {
  const { diagnostics, records } = EXPECTED[name.replace(/\.td$/, "")];
  // A test's thread has a small stack. test/e2e/limits.spec.ts goes to the real limit.
  const context = load(source, { limits: { recursionDepth: 100 } });
  const lines = reportOf(context);
  expect(context.diagnostics.all).toHaveLength(diagnostics.length);
  expect(diagnostics.map((start, index) => lines[index].slice(0, start.length))).toEqual(diagnostics);
  expect(recordsOf(context)).toEqual(records ? expect.stringContaining(records) : "");
});

// The reference reads past the end of a list or reuses a name here, so its result is not fit to be an expectation.
test.for(["!head", "!tail"])("%s of a list that turns out empty is stuck", (operator) => {
  const [error, note] = reportOf(load(`class A<list<int> l> { dag x = (? ${operator}(l)); }\ndef a : A<[]>;`));
  expect(error).toMatch(/^2:5: error: the value of 'x' in 'a' could not be fully resolved/);
  expect(note).toBe(`note: ${operator}([]) is stuck: the list is empty`);
});
