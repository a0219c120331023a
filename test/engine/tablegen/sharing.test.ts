import { expect, test } from "vitest";
import { records } from "./evaluate.ts";

const DEPTH = 60;
const nested = (element: string) => `${"list<".repeat(DEPTH + 1)}${element}${">".repeat(DEPTH + 1)}`;

/** `v60` holds 2^60 items, in 61 distinct lists. */
const DOUBLED = `defvar v0 = [1];\n${Array.from({ length: DEPTH }, (_, level) => `defvar v${level + 1} = [v${level}, v${level}];`).join("\n")}`;

test("a list with shared parts is converted once for each part", () => {
  expect(records(`${DOUBLED}\ndef a { int n = !size(!cast<${nested("bit")}>(v${DEPTH})); }`)).toContain("int n = 2;");
});

test("a default with shared parts is searched for ? once for each part", () => {
  const source = `${DOUBLED}\nmulticlass M<${nested("int")} l = v${DEPTH}> { def a { int n = !size(l); } }\ndefm m : M;`;
  expect(records(source)).toContain("int n = 2;");
});
