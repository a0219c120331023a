import { OPERATORS } from "../../../engine/tablegen/operators/index.ts";
import { KEYWORDS, PUNCTUATION } from "../../../engine/tablegen/syntax/tokens.ts";
import { casesIn } from "./cases.ts";
import { generateProgram } from "./generator/index.ts";
import { probeFiles, readProbes } from "./probes.ts";
import { Random } from "./random.ts";

const TOKEN = /\/\/.*|\s+|"(?:[^"\\\n]|\\.)*"|\[\{.*?\}\]|\.\.\.|[!$#]?\w+|-\d+|[^]/g;

const VALUES = [
  "?",
  "0",
  "1",
  "2",
  "-1",
  "64",
  "0b10",
  "0x8000000000000000",
  '""',
  '"a"',
  "[{c}]",
  "[]",
  "[1]",
  "{}",
  "NAME",
];
const VOCABULARY = [
  ...KEYWORDS.keys(),
  ...PUNCTUATION.keys(),
  ...VALUES,
  "$a",
  "\n#ifdef X\n",
  "\n#endif\n",
  "/*",
  '"',
  "\0",
  "\xff",
];
const TYPES = ["bit", "int", "string", "code", "dag", "bits<2>", "list<int>", "list<string>"];

const cases = [...casesIn("accept"), ...casesIn("reject"), ...casesIn("explain-the-fault")].map(({ source }) => source);
const probes = probeFiles()
  .flatMap(readProbes)
  .map(({ source }) => source);

const tokensOf = (source: string) => (source.match(TOKEN) ?? []).filter((token) => !token.startsWith("//"));

/** A token of the same sort, which mostly keeps the syntax whole and so reaches the evaluator. */
function relative(token: string, tokens: readonly string[], random: Random) {
  if (token.startsWith("!")) return random.pick([...OPERATORS.keys()]);
  if (TYPES.includes(token)) return random.pick(TYPES);
  const isValue = (each: string) => /^(?:-?\w|["?]|\[\{)/.test(each) && !KEYWORDS.has(each);
  if (!isValue(token)) return undefined;
  return random.pick(random.chance(60) ? tokens.filter(isValue) : VALUES);
}

function mutate(tokens: string[], random: Random) {
  const solid = tokens.flatMap((token, index) => (/\S/.test(token) ? [index] : []));
  if (solid.length === 0) return;
  const at = random.pick(solid);
  const replacement = random.chance(85) ? relative(tokens[at], tokens, random) : undefined;
  if (replacement !== undefined) return void (tokens[at] = replacement);
  const endOfStatement = (from: number) => tokens.indexOf(";", from) + 1 || tokens.length;
  const statement = (from: string[]) => {
    const start = from.lastIndexOf(";", random.below(from.length)) + 1;
    return from.slice(start, from.indexOf(";", start) + 1);
  };
  const next = endOfStatement(at);
  random.oneOf<unknown>(
    () => tokens.splice(at, random.between(1, 3)),
    () => tokens.splice(at, random.below(2), ` ${random.pick(VOCABULARY)} `),
    () => tokens.splice(next, endOfStatement(next) - next),
    () => tokens.splice(next, 0, ...statement(tokens)),
    () => tokens.splice(next, 0, ...statement(tokensOf(random.pick(probes)))),
    () => tokens.splice(random.chance(20) ? at : tokens.length),
  );
}

/** With one token or statement changed. */
export function mutated(source: string, random: Random) {
  const tokens = tokensOf(source);
  mutate(tokens, random);
  return tokens.join("");
}

/** One of our cases, probes or generated programs, with a few tokens or statements changed. */
export function mutant(seed: number) {
  const random = new Random(seed);
  const tokens = tokensOf(random.chance(15) ? generateProgram(seed) : random.pick(random.chance(55) ? cases : probes));
  random.several(1, random.pick([1, 1, 3]), () => mutate(tokens, random));
  return `${tokens.join("")}\n`;
}
