import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { diffOf, linesOf } from "../../engine/compare/diff.ts";
import { load } from "../../engine/tablegen/evaluate.ts";
import { generateProgram } from "../../engine/tablegen/generator/index.ts";
import { Random, seeds } from "../../engine/tablegen/random.ts";
import { runReference } from "../tablegen/reference.ts";

const ANONYMOUS = /anonymous_\d+/g;
const EDITS_OF_EACH = 8;

/** Each is made at one of the places where its pattern matches. */
const MUTATIONS: [RegExp, string][] = [
  [/\b\d+\b/g, "1"],
  [/\b1\b/g, "0"],
  [/"\w/g, '"\xfe'],
  [/"(\w*)"/g, "[{$1}]"],
  [/^( *)(int|bit|string|dag) /gm, "$1field $2 "],
  [/^( *)int /gm, "$1bits<64> "],
  [/^(.*;\n)(.*;\n)/gm, "$2$1"],
  [/^.*;\n/gm, ""],
  [/(?<=[<[(] ?)([^,<>()[\]\n]+), ([^,<>()[\]\n]+)/g, "$2, $1"],
  [/ : (\w+(?:<[^\n]*>)?), (\w+(?:<[^\n]*>)?)/g, " : $2, $1"],
  [/\bdef \w+/g, "def"],
  [/\bop\b/g, "alt"],
  [/Tagged<[^<>]*>/g, "Tagged<77>"],
];

/** Both outputs, without places, and with a digest of its content for each anonymous number. Nothing if it fails. */
function referenceView(input: string) {
  const [records, json] = [[], ["--dump-json"]].map((flags) => runReference(flags, { input }).stdout);
  if (records === "" || json === "") return undefined;
  let texts = records.split(/^(?=def |class |-----)/m);
  const names = texts.map((text) => /^def (anonymous_\d+) /.exec(text)?.[1]);
  const original = texts;
  texts = texts.map((text) => text.replace(ANONYMOUS, ""));
  for (let round = 0; round < 4; round++) {
    const digests = new Map(names.map((name, at) => [name, hash("md5", texts[at])]));
    texts = original.map((text) =>
      text.replace(/(?<=[ ([])anonymous_\d+\b|(anonymous_\d+)/g, (name, inText) =>
        inText ? "" : (digests.get(name) ?? ""),
      ),
    );
  }
  const defs = Object.values<object>(JSON.parse(json)).filter((def) => Object.hasOwn(def, "!name"));
  const objects = defs.map((def) => JSON.stringify({ ...def, "!locs": 0 }).replace(ANONYMOUS, ""));
  return [...texts.sort(), ...objects.sort()].join("\n");
}

const loads = (source: string) => load(source).diagnostics.errorCount === 0;
const files = (source: string) => ({ "/target/main.td": Buffer.from(source, "latin1") });
const changes = async (before: string, after: string) => linesOf(await diffOf(files(before), files(after)));
const programs = seeds(30)
  .map((seed) => ({ seed, source: generateProgram(seed) }))
  .filter(({ source }) => loads(source))
  .map((program) => ({ ...program, view: referenceView(program.source) }))
  .filter(({ view }) => view !== undefined);

test("whenever a mutation changes the reference's output beyond renumbering, diff says something", async () => {
  let differing = 0;
  for (const { seed, source, view } of programs) {
    const random = new Random(seed);
    for (let edit = 0; edit < EDITS_OF_EACH; edit++) {
      const [pattern, replacement] = random.pick(MUTATIONS);
      const places = [...source.matchAll(pattern)];
      if (places.length === 0) continue;
      const once = new RegExp(pattern, "my");
      const { index } = random.pick(places);
      once.lastIndex = index;
      const mutant = source.replace(once, replacement);
      const mutantView = loads(mutant) ? referenceView(mutant) : undefined;
      if (mutantView === undefined || mutantView === view) continue;
      differing++;
      expect(await changes(source, mutant), `seed ${seed}, ${pattern} at ${index}`).not.toEqual([]);
    }
  }
  expect(differing).toBeGreaterThan(programs.length);
});

test("comments, white space and renumbering are no change", async () => {
  let harmless = 0;
  for (const { seed, source, view } of programs) {
    const random = new Random(seed);
    const spaced = source.replace(/"(?:\\.|[^"\\])*"|\[\{[^]*?\}\]|([,;])/g, (text, mark) =>
      mark ? mark + random.pick(["", "  ", "\n", " /* anonymous_1; */ ", " // def X;\n"]) : text,
    );
    const edited = "foreach i = []<int> in def;\n".repeat(random.between(1, 12)) + spaced;
    // A program can tell its numbers, as by the length of a name.
    if (referenceView(edited) !== view) continue;
    harmless++;
    expect(await changes(source, edited), `seed ${seed}`).toEqual([]);
  }
  expect(harmless).toBeGreaterThan(20);
});
