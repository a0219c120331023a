// Who uses a def, and who derives from a class, in any root.
import { parentClasses } from "../browse/parent-classes.ts";
import type { Database, Work } from "../database.ts";
import { defList } from "../query/def-list.ts";
import { noSuchRecord } from "../query/misunderstood.ts";
import { inSteps } from "../query/steps.ts";
import { placeName, visitUses } from "../query/uses.ts";
import { QuestionError } from "../question.ts";
import type { ProjectQuestion, ProjectRow } from "./question.ts";
import { joinRows, rowMaker, type RootRow } from "./rows.ts";

/** A root without the record says why, which matters if no root has it. */
type Part = { readonly rows: readonly RootRow[] } | { readonly absence: string };

type AboutRecord = ProjectQuestion<{ readonly name: string }, Part, ProjectRow[]>;

/** The one cell lists the fields and template arguments that lead to the def. */
export const projectUsers = aboutRecord("usedBy", "def", function* (database, used) {
  const places = new Map<number, Set<string>>();
  yield* visitUses(database, [used], (use) => {
    places.set(use.id, (places.get(use.id) ?? new Set<string>()).add(placeName(database, use)));
  });
  const { defs } = database.index(defList);
  const makeRow = rowMaker(database);
  return Array.from(places, ([id, names]) => makeRow(defs[id], [[...names].sort()]));
});

/** Classes and defs, direct or not. The one cell lists the parents by which each derives. */
export const projectHeirs = aboutRecord("heirs", "class", function* (database, ancestor) {
  const { model } = database;
  const derives = (record: object): boolean => model.superclassesOf(record).includes(ancestor);
  const records = [...model.classes, ...model.defs];
  const makeRow = rowMaker(database);
  const rows: RootRow[] = [];
  yield* inSteps(records.length, 2_048, (index) => {
    const record = records[index];
    if (!derives(record)) return;
    const parents = parentClasses(database, record).filter((parent) => parent === ancestor || derives(parent));
    rows.push(makeRow(record, [parents.map((parent) => model.nameOf(parent))]));
  });
  return rows;
});

function aboutRecord(
  name: string,
  kind: "def" | "class",
  rowsFor: (database: Database, record: object) => Work<RootRow[]>,
): AboutRecord {
  return {
    name,
    *ofRoot(database, args) {
      const { model } = database;
      const record = kind === "def" ? model.findDef(args.name) : model.findClass(args.name);
      if (record) return { rows: yield* rowsFor(database, record) };
      const isClass = kind === "def" && model.findClass(args.name);
      return {
        absence: isClass ? `'${args.name}' is a class; ask for its heirs` : noSuchRecord(database, kind, args.name),
      };
    },
    join(parts) {
      const absences = parts.flatMap(({ part }) => ("absence" in part ? part.absence : []));
      if (absences.length === parts.length)
        throw new QuestionError(absences.find((text) => text.includes(";")) ?? absences[0]);
      const rows = joinRows(parts.map(({ root, part }) => ({ root, part: "rows" in part ? part.rows : [] })));
      return rows.sort((left, right) => Number(right.kind === "class") - Number(left.kind === "class"));
    },
  };
}
