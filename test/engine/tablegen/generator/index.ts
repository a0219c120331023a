import { Random } from "../random.ts";
import { Expressions } from "./expressions.ts";
import { classStatement } from "./records.ts";
import { def, defset, multiclass, statements, type Place } from "./statements.ts";
import { World } from "./world.ts";

const PRELUDE = ["class Op;", "def op : Op;", "def alt : Op;", "class Tagged<int n> { int Tag = n; }"];

/** A well-typed program, with one character for each byte. A few of them meet a quirk that makes llvm-tblgen refuse. */
export function generateProgram(seed: number) {
  return generateWorld(seed).source;
}

/** The same, with what writes expressions that could stand at its end. */
export function generateWorld(seed: number) {
  const random = new Random(seed);
  const e = new Expressions(new World(random), [], random.between(1, 3));
  const place: Place = { e, suffix: "", inMulticlass: false, isCertain: true, depth: 0 };
  const parts = [
    PRELUDE,
    classStatement(e, false),
    def(place, false),
    ...random.several(4, 9, () =>
      random.oneOf(
        () => classStatement(place.e, random.chance(30)),
        () => multiclass(place),
        () => (random.chance(30) ? defset(place) : def(place)),
        () => statements(place, 1, 2),
      ),
    ),
    statements(place, 2, 3),
  ];
  return { source: `${parts.flat().join("\n")}\n`, e: place.e };
}
