import type { Database } from "../../inspect/database.ts";
import type { RecordModel } from "../../inspect/model.ts";
import type { Followed, Moves } from "../state.ts";

/** Call it before an update, and its result afterwards, to learn what has become of the things that the user is at. */
export function follow(
  before: Database,
  { defs, source }: Followed,
): (after: Database, update: { isInPlace: boolean; hasTrial: boolean }) => Moves {
  const { model } = before;
  const numbered = defs.flatMap((name) => {
    const def = model.findDef(name);
    return def && model.isAnonymous(def) ? { name, def, index: model.defs.indexOf(def) } : [];
  });
  const oldText = source && textOf(before, source.file);
  return (after, { isInPlace, hasTrial }) => {
    const names = (isInPlace ? numbered : []).flatMap(({ name, def, index }): [string, string][] => {
      const now = counterpartOf(def, index, after.model);
      return now && after.model.nameOf(now) !== name ? [[name, after.model.nameOf(now)]] : [];
    });
    // Who types in a trial has a cursor, which must stay where it is.
    const text = source && !hasTrial ? textOf(after, source.file) : undefined;
    const isEdited = source && oldText !== undefined && text !== undefined && text !== oldText;
    const line = isEdited ? lineAfterEdit(oldText, text, source.line) : undefined;
    return { names, source: isEdited && line !== source.line ? { ...source, newLine: line! } : undefined };
  };
}

function textOf({ context }: Database, path: string): string | undefined {
  return context.sources.files.find((file) => file.path === path)?.text;
}

/** The def itself if the update kept it, or else the nearest that was made again with the same contents. */
function counterpartOf(def: object, index: number, model: RecordModel): object | undefined {
  if (model.findDef(model.nameOf(def)) === def) return def;
  const classesOf = (record: object): string =>
    model
      .superclassesOf(record)
      .map((each) => model.nameOf(each))
      .join();
  const [values, classes] = [model.valuesOf(def), classesOf(def)];
  return nearest(model.defs, index, (other) => {
    if (!model.isAnonymous(other)) return false;
    const others = model.valuesOf(other);
    const hasSameValues = others.length === values.length && others.every((value, slot) => value === values[slot]);
    return hasSameValues && classesOf(other) === classes;
  })?.item;
}

/** Lines count from 1. One that was itself edited keeps its number. */
export function lineAfterEdit(before: string, after: string, line: number): number {
  const [old, current] = [before.split("\n"), after.split("\n")];
  const shift = current.length - old.length;
  const at = line - 1;
  if (old.slice(0, line).every((text, index) => text === current[index])) return line;
  if (old.slice(at).every((text, index) => text === current[at + shift + index])) return line + shift;
  return (nearest(current, at, (text) => text === old[at])?.index ?? at) + 1;
}

function nearest<Item>(
  items: readonly Item[],
  start: number,
  test: (item: Item) => boolean,
): { item: Item; index: number } | undefined {
  const passes = (index: number): boolean => index >= 0 && index < items.length && test(items[index]);
  for (let distance = 0; distance <= Math.max(start, items.length); distance++) {
    const index = passes(start + distance) ? start + distance : passes(start - distance) ? start - distance : -1;
    if (index >= 0) return { item: items[index], index };
  }
  return undefined;
}
