import { expect, test } from "vitest";
import { toDisplay } from "../../../engine/context/bytes.ts";
import { calculate } from "../../../engine/tablegen/inspect/console/calculate.ts";
import { printValue } from "../../../engine/tablegen/print/values.ts";
import { generateWorld } from "../../engine/tablegen/generator/index.ts";
import { Random, seeds } from "../../engine/tablegen/random.ts";
import { EditedLoad } from "../../engine/update/edited-load.ts";
import { compare } from "./compare.ts";
import { operandExpression, PRELUDE } from "./operand-matrix.ts";
import { runReference } from "./reference.ts";

interface Sample {
  readonly source: string;
  readonly type: string;
  readonly expression: string;
  /** The body of a def, for the expression to be inside. */
  readonly fields?: string;
}

/** The reference gets the expression as the last field of a def at the end of the file. */
function verdictOn({ source, type, expression, fields }: Sample) {
  const appended = `${source}def subject { ${fields ?? ""} ${type} probe = ${expression}; }\n`;
  const { stdout, stderr, crashed } = runReference([], { input: appended });
  const reference = /error:/.test(stderr) ? "error" : / probe = (.*?);\n}\n/s.exec(stdout)?.[1];
  const { database } = new EditedLoad("main.td", { "main.td": source + (fields ? `def subject { ${fields} }` : "") });
  if (crashed || database.context.diagnostics.errorCount > 0) return { kind: "excused" };
  const inside = fields ? ({ kind: "def", name: "subject" } as const) : undefined;
  const ours = calculate(database, toDisplay(expression), inside, (calculated) => {
    // Neither the steps nor the place of a fault may throw.
    void [calculated.steps(3), calculated.diagnostics];
    return calculated.value ? printValue(calculated.value) : "error";
  });
  if (ours === reference) return { kind: ours === "error" ? "rejected" : "accepted" };
  return compare(appended).kind === "known"
    ? { kind: "excused" }
    : { kind: "different", expression, fields, reference, ours };
}

function expectAgreement(samples: Sample[], least: { accepted: number; rejected?: number }) {
  const verdicts = samples.map(verdictOn);
  expect(verdicts.filter(({ kind }) => kind === "different").slice(0, 5)).toEqual([]);
  const share = (wanted: string) => verdicts.filter(({ kind }) => kind === wanted).length / verdicts.length;
  for (const [kind, wanted] of Object.entries(least)) expect(share(kind), kind).toBeGreaterThanOrEqual(wanted);
  expect(share("excused")).toBeLessThanOrEqual(0.1);
}

const options = process.env.TDSCOPE_ROUNDS ? { timeout: 0 } : {};

test("well-typed expressions after generated programs, alone and inside a def", options, () => {
  const sample = (seed: number): Sample => {
    const { source, e } = generateWorld(seed);
    const terms = e.random.several(0, 3, (index) => ({ text: `own${index}`, type: e.world.type() }));
    const fields = terms.map(({ text, type }) => `${type} ${text} = ${e.of(type)};`).join(" ");
    const type = e.world.type();
    // The console has no type to offer to an untyped list, and a dag offers none either.
    return { source, type: "dag", expression: `(op ${e.with(...terms).of(type)}:$value)`, fields };
  };
  expectAgreement(seeds(120).map(sample), { accepted: 0.8 });
});

test("the same as the whole value of a field", options, () => {
  const sample = (seed: number): Sample => {
    const { source, e } = generateWorld(seed + 1000);
    const type = e.world.type(0);
    const fields = e.random.chance(50) ? `${type} own = ${e.of(type)};` : undefined;
    return { source, type, expression: (fields ? e.with({ text: "own", type }) : e).of(type), fields };
  };
  expectAgreement(seeds(80).map(sample), { accepted: 0.8 });
});

test("operators with operands of any type", options, () => {
  const sample = (seed: number): Sample => {
    const { expression, late } = operandExpression(new Random(seed));
    const fields = late.map(({ declaration, value }) => `${declaration} = ${value};`).join(" ");
    return { source: PRELUDE, type: "dag", expression: `(c 0, ${expression})`, fields };
  };
  expectAgreement(seeds(300).map(sample), { accepted: 0.25, rejected: 0.3 });
});
