import { expect, test } from "vitest";
import { evaluatedField } from "../../../engine/tablegen/inspect/expression/field.ts";
import { valuesInSource } from "../../../engine/tablegen/inspect/expression/source-values.ts";
import { casesIn } from "../tablegen/cases.ts";
import { generateProgram } from "../tablegen/generator/index.ts";
import { seeds } from "../tablegen/random.ts";
import { open } from "./ask.ts";
import { checkEvaluated } from "./evaluated-agreement.ts";

const stateOf = (context) => `${context.pools.map(({ size }) => size)} ${context.clock.now}`;
const accepted = casesIn("accept").map(({ source }) => source);

test.each([
  ["the cases", accepted],
  ["generated programs", seeds(20).map((seed) => generateProgram(seed))],
])("the values and branches of an evaluated expression agree with the exact steps, in %s", (_, sources) => {
  const databases = sources.map((source) => open(source)).filter(({ context }) => context.diagnostics.errorCount === 0);
  const checks = databases.flatMap((database) =>
    database.model.defs.slice(0, 40).map((def) => checkEvaluated(database, def)),
  );
  const total = (what: string) => checks.reduce((sum, check) => sum + check[what], 0);
  expect(checks.flatMap(({ faults }) => faults)).toEqual([]);
  expect(total("values")).toBeGreaterThan(300);
  expect(total("branches")).toBeGreaterThan(4);
  expect(total("parts")).toBeGreaterThan(50);
});

test("every part and every name can be asked about, in classes and after errors too, and the context stays as it is", () => {
  const sources = [
    ...accepted,
    ...casesIn("reject").map(({ source }) => source),
    ...seeds(3).map((seed) => generateProgram(seed)),
  ];
  let causes = 0;
  for (const source of sources) {
    const database = open(source);
    const { model, context } = database;
    const before = stateOf(context);
    for (const found of [...model.classes.slice(0, 4), ...model.defs.slice(0, 4)]) {
      const record = { kind: model.isClass(found) ? "class" : "def", name: model.nameOf(found) } as const;
      valuesInSource(database, record, "main.td");
      for (const { name: field } of model.fieldsOf(found)) {
        const { pieces, expressions } = evaluatedField(database, record, { field });
        const keys = expressions.flatMap(({ lines }) =>
          lines.flatMap(({ runs }) => runs.flatMap(({ opens }) => opens ?? [])),
        );
        evaluatedField(database, record, { field, open: keys });
        for (const { part } of pieces.filter(({ part }) => part).slice(0, 2))
          causes += evaluatedField(database, record, { field, part }).causes.length;
      }
    }
    expect(stateOf(context)).toBe(before);
  }
  expect(causes).toBeGreaterThan(150);
});
