import { expect, test } from "vitest";
import { plainText } from "../../../engine/inspect/browse/value-text.ts";
import { finish } from "../../../engine/inspect/database.ts";
import { recordsOf } from "../../../engine/tablegen/inspect/meaning/records.ts";
import type { Fact } from "../../../engine/inspect/views/view.ts";
import { sectionsOf } from "../../../engine/inspect/views/sections.ts";
import { views } from "../../../engine/tablegen/inspect/meaning/views.ts";
import { chosenRoots } from "../tablegen/roots.ts";
import { openRoot, tblgenArguments } from "./targets.ts";
import { outputOf } from "./tools.ts";

const MLIR_TBLGEN = process.env.MLIR_TBLGEN ?? "mlir-tblgen-22";
/** These dialects have parts that do not evaluate alone. Their main files include them. */
const PARTS = /\/IR\/(SMT|SPIRV)\w+Ops\.td$/;
const roots = chosenRoots().filter(({ name }) => /^mlir\/Dialect\/.*Ops\.td$/.test(name) && !PARTS.test(name));

/** What the generated checks call the thing that they check. */
const KINDS = {
  Operands: "type",
  Results: "type",
  Attributes: "attr",
  Regions: "region",
  Properties: "prop",
  Successors: "successor",
} as const;

const squeezed = (code: string) => code.replace(/\s+/g, "");

/** Our expression, in which any other placeholder stands for whatever the backend puts there. */
function patternOf(code: string, self: string | undefined) {
  const pieces = (self ? code.replaceAll("$_self", self) : code).split(/\$\w+/).map(squeezed);
  return pieces.map((piece) => piece.replace(/[^\w]/g, "\\$&")).join(".+?");
}

if (roots.length === 0) test.skip("no chosen root has the ops of an MLIR dialect");

test.each(roots)("the ops of $name are as mlir-tblgen has them", (root) => {
  const generate = (backend: string) => outputOf(MLIR_TBLGEN, [backend, ...tblgenArguments(root)], { cwd: root.tree });
  const [definitions, declarations] = [generate("-gen-op-defs"), generate("-gen-op-decls")].map((text) =>
    text.replace(/^\/\/ +(\S+) ::/gm, "// $1::"),
  );
  const checks = new Map<string, string>();
  for (const [, name, body] of definitions.matchAll(
    /^ *static \S+ (__mlir_ods_local_\w+)\(([^]*?)(?:::mlir::success\(\)|op->emitOpError\(\);\s+\}\));\n *}/gm,
  )) {
    if (!checks.has(name)) checks.set(name, squeezed(body));
  }

  const database = openRoot(root);
  const ops = recordsOf(database).defsOf("Op");
  expect(ops.length).toBe(definitions.match(/^\/\/ \S+ definitions$/gm)?.length ?? 0);
  for (const op of ops) {
    const sections = new Map(finish(sectionsOf(views.all, database, op)).map(({ title, facts }) => [title, facts]));
    const factsOf = (title: string): readonly Fact[] => sections.get(title) ?? [];
    const [name, className] = factsOf("Name").map(({ text }) => plainText(text));
    const short = className.split("::").at(-1);
    const ownPart = (all: string, what: string) =>
      all.split(`\n// ${className} ${what}\n`)[1]?.split(/\n\/\/ \S+ (?:definitions|declarations)\n/)[0];
    expect(ownPart(declarations, "declarations"), className).toContain(`::llvm::StringLiteral("${name}")`);
    const verifier = ownPart(definitions, "definitions")
      .split(`${short}::verifyInvariantsImpl() {`)[1]
      .split("\n  return ::mlir::success();\n}")[0];

    for (const [title, kind] of Object.entries(KINDS)) {
      for (const [index, { label = "", code = "" }] of factsOf(title).entries()) {
        const group = `getODS${title}\\(${index}\\);(?:(?!getODS)[^])*?(__mlir_ods_local_type\\w+)`;
        const named = `(__mlir_ods_local_${kind}\\w+)\\([^\\n]*"${label.slice(1)}"`;
        const called = new RegExp(kind === "type" ? group : named).exec(verifier)?.[1];
        const where = `${name}: ${title} ${index} ${label}`;
        // The backend leaves out a check that is always true, and writes in place one that needs the op.
        if (called) expect(checks.get(called), where).toMatch(new RegExp(`!\\(${patternOf(code, kind)}\\)\\)[{r]`));
        else if (!/^\(*true\)*$/.test(code))
          expect(squeezed(verifier), where).toMatch(new RegExp(patternOf(code, undefined)));
      }
    }
    const conditions = factsOf("Traits").flatMap(({ code }) => code ?? []);
    expect(conditions.length, name).toBe(verifier.match(/"failed to verify that /g)?.length ?? 0);
    for (const code of conditions)
      expect(squeezed(verifier), name).toMatch(new RegExp(`if\\(!\\(${patternOf(code, undefined)}\\)\\)return`));
  }
});
