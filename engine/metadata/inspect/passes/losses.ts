// What one pass took from the debug information of the code that it left.
import { append } from "../../../inspect/query/caches.ts";
import { baseName } from "../../../inspect/text.ts";
import { keyOf, type FunctionSummary, type Instruction, type Variable } from "./summary.ts";

export interface DroppedLocation {
  readonly function: string;
  readonly instruction: string;
  /** The location that it had. */
  readonly was: string;
  readonly how: "removed" | "line 0";
  /** In the log. */
  readonly line: number;
  /** All that in words. */
  readonly text: string;
}

export interface VariableEvent {
  readonly function: string;
  readonly name: string;
  readonly subprogram: string;
  readonly declared: string;
  readonly inlinedAt: string | null;
  readonly how: "poison" | "removed" | "gone with its code" | "regained";
  /** Its records all say `poison`, or it has none, while its scope still has code. */
  readonly isLoss: boolean;
  readonly line: number;
  readonly text: string;
}

export interface Losses {
  readonly locations: DroppedLocation[];
  readonly variables: VariableEvent[];
}

const FATES = {
  poison: "is now only poison",
  removed: "has no debug record left",
  "gone with its code": "went with the code of its scope",
  regained: "has a value again",
};

type Functions = ReadonlyMap<string, FunctionSummary>;

/** @param linesAbove Of the later dump, in the log. */
export function lossesBetween(before: Functions, after: Functions, linesAbove: number): Losses {
  const losses: Losses = { locations: [], variables: [] };
  const bySubprogram = new Map(Array.from(before.values(), (summary) => [summary.subprogram, summary]));
  for (const [name, old] of before) {
    const now = after.get(name);
    let scopes: ReadonlySet<string> | undefined;
    const note = (variable: Variable, how: VariableEvent["how"], line = now?.line ?? 1): void => {
      const { subprogram, declared, inlinedAt } = variable;
      const event = { name: variable.name, subprogram, declared, inlinedAt: inlinedAt || null };
      const where = `${baseName(declared)}${inlinedAt && `, in ${subprogram} as inlined at ${inlinedAt}`}`;
      const text = `${variable.name ? `'${variable.name}'` : "an unnamed variable"} (${where}) ${FATES[how]}`;
      losses.variables.push({
        function: name,
        ...event,
        how,
        isLoss: how === "poison" || how === "removed",
        line: line + linesAbove,
        text,
      });
    };
    for (const variable of [...old.variables.values(), ...(now ? newlyInlined(old, now, bySubprogram) : [])]) {
      const kept = now?.variables.get(keyOf(variable.identity, variable.inlinedAt));
      if (variable.isLocated === (kept?.isLocated ?? false)) continue;
      if (!variable.isLocated) note(variable, "regained", kept?.line);
      else if (now && hasCodeOf(variable, old, now, (scopes ??= scopesWithCode(old, now))))
        note(variable, kept ? "poison" : "removed", kept?.line);
      else note(variable, "gone with its code");
    }
    for (const [{ place: was = "" }, { text: instruction, line, hasLocation }] of now
      ? unlocatedSurvivors(old, now)
      : []) {
      const how = hasLocation ? "line 0" : "removed";
      const text = `${was} ${hasLocation ? "became line 0 on" : "is dropped from"} ${instruction}`;
      losses.locations.push({ function: name, instruction, was, how, line: line + linesAbove, text });
    }
  }
  return losses;
}

/** A function's own variables are in scope in all its code, also in that which has lost its location. */
function hasCodeOf(
  { scope, inlinedAt }: Variable,
  old: FunctionSummary,
  now: FunctionSummary,
  scopes: ReadonlySet<string>,
): boolean {
  // The inliner leaves this of a function that it is about to delete.
  if (now.instructions.every(({ text }) => text === "unreachable")) return false;
  return (inlinedAt === "" && scope === old.subprogram) || scopes.has(keyOf(scope, inlinedAt));
}

/** A pass can dissolve a scope and keep its code, which is then known by a position that no other scope had. */
function scopesWithCode(old: FunctionSummary, now: FunctionSummary): Set<string> {
  const places = new Set(now.instructions.map(({ place }) => place));
  const common = new Map<string, readonly string[]>();
  for (const { place, scopes } of old.instructions)
    if (place !== undefined && places.has(place))
      common.set(place, common.get(place)?.filter((scope) => scopes.includes(scope)) ?? scopes);
  return new Set([...now.scopes, ...[...common.values()].flat()]);
}

/** The variables that the calls which this pass inlined should have brought along. */
function newlyInlined(old: FunctionSummary, now: FunctionSummary, bySubprogram: Functions): Variable[] {
  return [...now.inlined]
    .filter(([inlinedAt]) => !old.inlined.has(inlinedAt))
    .flatMap(([inlinedAt, subprogram]) =>
      [...(bySubprogram.get(subprogram)?.variables.values() ?? [])]
        .filter((variable) => variable.inlinedAt === "" && variable.isLocated)
        .map((variable) => ({ ...variable, inlinedAt }))
        .filter(({ identity }) => !old.variables.has(keyOf(identity, inlinedAt))),
    );
}

/**
 * A dump does not say which instruction is which. So among those of one shape, a location counts as dropped only if one
 * fewer has a location and one more has none. New code without a location is then no loss, nor is deleted code.
 */
function unlocatedSurvivors(old: FunctionSummary, now: FunctionSummary): [was: Instruction, is: Instruction][] {
  const shapes = new Set(now.instructions.filter(({ place }) => place === undefined).map(({ shape }) => shape));
  const [before, after] = [old, now].map(({ instructions }) => {
    const byShape = new Map<string, Instruction[]>();
    for (const each of instructions) if (shapes.has(each.shape)) append(byShape, each.shape, each);
    return byShape;
  });
  const pairs = [...shapes].flatMap((shape) => {
    const [located, unlocated] = split(before.get(shape) ?? []);
    const [stillLocated, nowUnlocated] = split(after.get(shape) ?? []);
    const count = Math.min(located.length - stillLocated.length, nowUnlocated.length - unlocated.length);
    if (count <= 0) return [];
    const whole = ({ place, text }: Instruction): string => `${place} ${text}`;
    const [vanished, renumbered] = [without(located, stillLocated, whole), without(stillLocated, located, whole)];
    const sources = likeliest(
      without(vanished, renumbered, ({ place }) => place),
      nowUnlocated,
    );
    const heirs = likeliest(
      without(nowUnlocated, unlocated, ({ text }) => text),
      sources,
    ).slice(0, count);
    return heirs.map((heir): [Instruction, Instruction] => {
      const [source] = sources.splice(
        Math.max(
          0,
          sources.findIndex(({ text }) => text === heir.text),
        ),
        1,
      );
      return [source, heir];
    });
  });
  return pairs.sort(([, left], [, right]) => left.line - right.line);
}

function split(instructions: readonly Instruction[]): Instruction[][] {
  return [true, false].map((isLocated) => instructions.filter(({ place }) => (place !== undefined) === isLocated));
}

/** Takes one away for each of the others that has the same key. */
function without(
  items: readonly Instruction[],
  others: readonly Instruction[],
  keyOf: (item: Instruction) => unknown,
): Instruction[] {
  const counts = new Map<unknown, number>();
  for (const other of others) counts.set(keyOf(other), (counts.get(keyOf(other)) ?? 0) + 1);
  return items.filter((item) => {
    const count = counts.get(keyOf(item)) ?? 0;
    counts.set(keyOf(item), count - 1);
    return count <= 0;
  });
}

/** Those come first that one of the others reads just like. */
function likeliest(items: readonly Instruction[], others: readonly Instruction[]): Instruction[] {
  const texts = new Set(others.map(({ text }) => text));
  return items.toSorted((left, right) => Number(texts.has(right.text)) - Number(texts.has(left.text)));
}
