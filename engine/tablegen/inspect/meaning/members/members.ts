import type { Database } from "../../../../inspect/database.ts";
import { placeText } from "../../../../inspect/report/places.ts";
import { QuestionError } from "../../../../inspect/question.ts";
import type { TableRecord } from "../../../records/record.ts";
import { memberName, type Expansion } from "../../sets/member.ts";
import { routeOf } from "../closures/flatten.ts";
import { groupOf } from "../closures/groups.ts";
import { flattenField, holdersOf, type Closure } from "../closures/lists.ts";
import { isOp } from "../ops/op.ts";
import { recordsOf, setsOf } from "../records.ts";
import { sourceOf } from "../source.ts";
import { setRoute } from "./view.ts";

/** Names, each with the names on the way to it. */
export interface NameList {
  readonly title: string;
  readonly key: string;
  readonly routes: ReadonlyMap<string, readonly string[]>;
}

/** What a set, a group or a field stands for, and then any other lists of a group. Throws if that is not known. */
export function membersOf(database: Database, def: TableRecord, field: string | undefined): NameList[] {
  const [records, sets] = [recordsOf(database), setsOf(database)];
  if (sets.fieldOf(def) !== undefined && (field ?? sets.fieldOf(def)) === sets.fieldOf(def)) {
    const expansion = withoutFaults(database, sets.expand(def));
    const routes = Array.from(expansion.members.keys(), (member) => {
      return [memberName(member), setRoute(database, expansion, member).map(memberName)] as const;
    });
    return [{ title: "Members", key: "members", routes: new Map(routes) }];
  }
  const list = field ?? (isOp(records, def) ? "traits" : undefined);
  const closures = list ? [flattenField(database, def, list)] : groupOf(database, def)?.closures(database, def);
  if (closures) return closures.map(nameList);
  const name = records.name(def);
  throw new QuestionError(`'${name}' is no set, processor or group; to flatten a list of it, write ${name}.FIELD`);
}

/** The sets that have the def as a member, and the defs whose lists lead to it. */
export function containersOf(database: Database, def: TableRecord): NameList[] {
  const sets = setsOf(database);
  const isRegister = sets.records.isA(def, "Register");
  const isInstruction = sets.records.isA(def, "Instruction");
  // A fault in a set of other things says nothing about this def.
  const mayHold = (set: TableRecord): boolean =>
    sets.records.isA(set, "Set") || (sets.records.isA(set, "InstRW") ? isInstruction : isRegister);
  const routes = sets
    .all()
    .filter(mayHold)
    .flatMap((set) => {
      const expansion = withoutFaults(database, sets.expand(set));
      return expansion.members.has(def)
        ? [[memberName(set), setRoute(database, expansion, def).map(memberName)] as const]
        : [];
    });
  return [{ title: "In sets", key: "sets", routes: new Map(routes) }, ...holdersOf(database, def).map(nameList)];
}

function withoutFaults(database: Database, expansion: Expansion): Expansion {
  const lines = expansion.faults.map(({ message, record, field }) => {
    const { location } = sourceOf(database, record, field);
    return `${location ? `${placeText(database, location)}: ` : ""}in ${memberName(record)}.${field}: ${message}`;
  });
  if (lines.length > 0) throw new QuestionError(lines.join("\n"));
  return expansion;
}

function nameList({ title, key, reached }: Closure): NameList {
  return {
    title,
    key,
    routes: new Map(reached.map((each) => [memberName(each.record), routeOf(each).map(memberName)])),
  };
}
