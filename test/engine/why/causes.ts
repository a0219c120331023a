import { diffSince, markState } from "../../../engine/inspect/compare/earlier-state.ts";
import { writeJsonReport } from "../../../engine/inspect/compare/report.ts";
import { finish, type Database } from "../../../engine/inspect/database.ts";
import { groupByCause, titleOf } from "../../../engine/inspect/why/groups.ts";
import { editsJson } from "../../../engine/inspect/why/json.ts";
import type { LoadInputs } from "../../../engine/inspect/why/model.ts";
import { findCauses, type Search } from "../../../engine/inspect/why/why.ts";
import { causeModel } from "../../../engine/tablegen/inspect/why/cause-model.ts";
import { NO_OPTIONS } from "../compare/diff.ts";
import { databaseOf } from "../table/databases.ts";

type Files = Parameters<typeof databaseOf>[0];

/** The two texts of a patch: a line that starts with `-` is only in the old one, and with `+` only in the new. */
export function sidesOf(patch: string): [string, string] {
  const lines = patch.split("\n").map((line) => line.trim());
  const [old, current] = ["+", "-"].map((other) =>
    lines.flatMap((line) => (line.startsWith(other) ? [] : line.replace(/^[-+] ?/, ""))).join("\n"),
  );
  return [old, current];
}

/** For `RECORD.FIELD`, or `STATUS RECORD`: each cause as a line of a patch. The old side is evaluated again, as in the window. */
export async function causesOf(before: Files, after: Files, search?: Search) {
  return causesBetween(await databaseOf(before), await databaseOf(after), search);
}

export function causesBetween(old: Database, current: Database, search?: Search) {
  const state = markState(old);
  const diff = finish(diffSince(state, current, NO_OPTIONS));
  const why = finish(
    findCauses(diff, [causeModel.loadAgain(state.inputs as LoadInputs, current), current], causeModel, search),
  );
  const causes: Record<string, string[]> = {};
  for (const [{ status, record, fields }, blames] of why.blames) {
    blames.forEach((blame, at) => {
      const key = status === "changed" ? `${record.name}.${fields[at].name}` : `${status} ${record.name}`;
      causes[key] = blame.causes.map(({ side, text, note }) =>
        note ? `${text} ${note}` : `${side === "old" ? "-" : "+"} ${text}`,
      );
    });
  }
  const { others } = groupByCause(diff, why);
  const [idle, needed, unknown] = (["idle", "needed", "unknown"] as const).map((wanted) =>
    others.flatMap(({ edit, verdict }) => (verdict === wanted ? titleOf(why, edit) : [])),
  );
  let json = "";
  writeJsonReport(diff, (line) => (json += line), why, editsJson(diff, why));
  return { causes, json: JSON.parse(json), idle, needed, unknown, untraced: titleOf(why, undefined) };
}
