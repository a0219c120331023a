import { expect, test } from "vitest";
import { toDisplay } from "../../../engine/context/bytes.ts";
import { finish } from "../../../engine/inspect/database.ts";
import { editorQuestions } from "../../../engine/tablegen/inspect/editor/questions.ts";
import { casesIn } from "../tablegen/cases.ts";
import { generateProgram } from "../tablegen/generator/index.ts";
import { mutated } from "../tablegen/mutate.ts";
import { Random, seeds } from "../tablegen/random.ts";
import { EditedLoad } from "../update/edited-load.ts";

const file = "main.td";
const limits = { recursionDepth: 50, rounds: 200_000 };
const open = (text: string) => new EditedLoad(file, { [file]: text }, { limits }).database;
const ask = (database, name: keyof typeof editorQuestions, args) =>
  finish(editorQuestions[name].answer(database, args) as never);
const compare = (line, character, otherLine, otherCharacter) => line - otherLine || character - otherCharacter;
const holds = (outer, inner) =>
  compare(outer.line, outer.character, inner.line, inner.character) <= 0 &&
  compare(outer.endLine, outer.endCharacter, inner.endLine, inner.endCharacter) >= 0;

/** An editor refuses the whole outline for one of these. */
function faultsOf(entries, outer?) {
  return entries.flatMap((entry) => {
    const isGood =
      entry.name.trim() && holds(entry.location, entry.nameLocation) && holds(outer ?? entry.location, entry.location);
    return isGood ? faultsOf(entry.children, entry.location) : [entry];
  });
}

test("an editor's questions have answers at any place of any text", () => {
  const cases = [...casesIn("accept"), ...casesIn("reject")];
  let completions = 0;
  for (const seed of seeds(300)) {
    const random = new Random(seed);
    let source = random.chance(80) ? random.pick(cases).source : generateProgram(seed);
    for (let slips = random.below(4); slips > 0; slips--) source = mutated(source, random);
    if (random.chance(30)) source = source.slice(0, random.below(source.length + 1));
    const database = open(source);
    const text = toDisplay(database.context.sources.files[0].text);
    expect(faultsOf(ask(database, "outline", { file })), `seed ${seed}`).toEqual([]);
    for (const name of ["folds", "includeLinks", "madeInFile", "letsInFile", "argumentHints", "quickFixes"] as const)
      expect(ask(database, name, { file, line: 1, endLine: 1e6 })).toBeInstanceOf(Array);
    for (let place = 0; place < 15; place++) {
      const before = text.slice(0, random.below(text.length + 1));
      const lines = before.split("\n");
      const typing = { file, before, after: text.slice(before.length) };
      completions += Math.sign(ask(database, "completeAt", typing).items.length);
      ask(database, "signatureAt", typing);
      for (const name of ["valuesAt", "recordAt"] as const)
        ask(database, name, { file, line: lines.length, character: lines.at(-1).length });
    }
  }
  expect(completions).toBeGreaterThan(1_000);
});

test("the values that a let's expression takes are those of its field, where it always wins", () => {
  let compared = 0;
  for (const source of [...casesIn("accept").map((each) => each.source), ...seeds(150).map(generateProgram)]) {
    const database = open(source);
    const { model, context } = database;
    if (context.diagnostics.errorCount > 0) continue;
    for (const { location, target, wins, loses } of ask(database, "letsInFile", { file })) {
      const taken = wins > 0 && loses === 0 && /^\w+$/.test(target) && ask(database, "valuesAt", location);
      for (const { text, examples } of taken?.values ?? []) {
        const def = model.findDef(examples[0]);
        const isReached = model
          .letsOf(def)
          .some(({ position }) => context.sources.fileAt(position).lineAt(position) === location.line);
        const shape = isReached && model.shapeOf(model.valuesOf(def)[model.slotOf(def, target)]);
        // Other kinds may be converted on their way into the field.
        if (!shape || (shape.kind !== "int" && shape.kind !== "string") || text.endsWith("…")) continue;
        const stored = model.print(model.valuesOf(def)[model.slotOf(def, target)]);
        expect(shape.kind === "int" ? String(BigInt(text)) : text, `${examples[0]}.${target} in\n${source}`).toBe(
          stored,
        );
        compared++;
      }
    }
  }
  expect(compared).toBeGreaterThan(20);
});
