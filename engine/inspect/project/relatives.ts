// Who uses a def, and who derives from a class, in any root.
import { parentClasses } from "../browse/parent-classes.ts";
import type { Database, Work } from "../database.ts";
import { append } from "../query/caches.ts";
import { defList } from "../query/def-list.ts";
import { noSuchRecord } from "../query/misunderstood.ts";
import { placeName, visitUses } from "../query/uses.ts";
import { QuestionError } from "../question.ts";
import type { ProjectQuestion, ProjectRow, RootPart } from "./question.ts";
import { joinRows, rootRows, type RootRow, type RowFilter } from "./rows.ts";

type Named = RowFilter & { readonly name: string };

/** A root without the record says why, which matters if no root has it. */
type Part = { readonly rows: readonly RootRow[] } | { readonly absence: string };

/** The one cell lists the fields and template arguments that lead to the def. */
export const projectUsers: ProjectQuestion<Named, Part, ProjectRow[]> = {
  name: "usedBy",
  *ofRoot(database, args, folder): Work<Part> {
    const used = database.model.findDef(args.name);
    if (!used) return absenceOf(database, "def", args.name);
    const { defs } = database.index(defList);
    const places = new Map<object, string[]>();
    yield* visitUses(database, [used], (use) => append(places, defs[use.id], placeName(database, use)));
    const users = defs.filter((def) => places.has(def));
    return { rows: yield* rootRows(database, users, args, folder, (def) => [[...new Set(places.get(def))].sort()]) };
  },
  join,
};

/** Classes and defs, direct or not. The cells are the kind, and the parents through which it derives. */
export const projectHeirs: ProjectQuestion<Named, Part, ProjectRow[]> = {
  name: "heirs",
  *ofRoot(database, args, folder): Work<Part> {
    const { model } = database;
    const ancestor = model.findClass(args.name);
    if (!ancestor) return absenceOf(database, "class", args.name);
    const derives = (record: object): boolean => model.superclassesOf(record).includes(ancestor);
    const heirs = [...model.classes, ...database.index(defList).defs].filter(derives);
    const cellsOf = (record: object): ProjectRow["cells"] => {
      const parents = parentClasses(database, record).filter((parent) => parent === ancestor || derives(parent));
      return [model.isClass(record) ? "class" : "def", parents.map((parent) => model.nameOf(parent))];
    };
    return { rows: yield* rootRows(database, heirs, args, folder, cellsOf) };
  },
  join,
};

function absenceOf(database: Database, kind: "def" | "class", name: string): Part {
  const isClass = kind === "def" && database.model.findClass(name);
  return { absence: isClass ? `'${name}' is a class; ask for its heirs` : noSuchRecord(database, kind, name) };
}

function join(parts: readonly RootPart<Part>[]): ProjectRow[] {
  const absences = parts.flatMap(({ part }) => ("absence" in part ? part.absence : []));
  if (absences.length === parts.length)
    throw new QuestionError(absences.find((text) => text.includes(";")) ?? absences[0]);
  return joinRows(parts.map(({ root, part }) => ({ root, part: "rows" in part ? part.rows : [] })));
}
