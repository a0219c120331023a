import { finish } from "../../inspect/database.ts";
import { pathsNamed } from "../../inspect/file-paths.ts";
import type { SourceLocation } from "../../inspect/location.ts";
import { placeText } from "../../inspect/report/places.ts";
import { letJson, letsText, letText, listLets } from "../inspect/report/lets.ts";
import { InputError, type Command, type Invocation } from "../../command.ts";

export const command: Command = {
  summary: "Count the defs in which each let wins and loses",
  operands: ["FILE|FOLDER"],
  flags: [
    { name: "--never-wins", help: "Only the lets that win in no def, and what beats them" },
    { name: "--at", value: "NAME[:LINE]", help: "Only the lets in a file or, with their defs, on one line of it" },
    { name: "--json", help: "Print an array of {file, line, field, wins, loses}" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  details: `Each item of a let counts alone. A let that never wins is 'overridden' if some
def ends up with another value, 'equal' if none does, and 'unused' if it
reaches no def. For a folder the counts are sums over its roots, and
--never-wins lists the lets that win in none of them.

Examples:
  tdscope lets AArch64.td --never-wins
  tdscope lets AArch64.td --never-wins --at AArch64SVEInstrInfo.td
  tdscope lets Finch.td --at FinchInstructions.td:39`,

  async run(invocation) {
    const { operands, has, value, load, isFolder, out } = invocation;
    const at = value("--at");
    const [, name, line] = /^(.*?)(?::(\d+))?$/s.exec(at ?? "") ?? [];
    if (isFolder(operands[0])) return listForFolder(invocation, name, line);
    const { database } = await load(operands[0]);
    const paths = at === undefined ? undefined : pathsNamed(database, name);
    if (paths?.length === 0) throw new InputError(`the load read no file named '${name}'`);
    const lets = finish(listLets(database, has("--never-wins"))).filter(
      ({ location }) => (!paths || paths.includes(location.file)) && (!line || location.line === Number(line)),
    );
    if (has("--json")) out.writeJson(lets.map(letJson));
    else if (!line || lets.length === 0) out.write(letsText(lets, (location) => placeText(database, location)));
    else out.write(lets.map(({ id }) => finish(letText(database, id, Infinity))).join("\n"));
  },
};

async function listForFolder(invocation: Invocation, name: string, line: string | undefined): Promise<void> {
  const { operands, has, openProject, out } = invocation;
  const { projectLets } = await import("../inspect/project-lets.ts");
  const project = await openProject(operands[0]);
  const at = has("--at") ? name : undefined;
  const all = await project.ask(projectLets, { neverWins: has("--never-wins"), at });
  const lets = all.filter((each) => !line || each.line === Number(line));
  if (!has("--json")) return out.write(letsText(lets, ({ file, line }) => `${project.shortName(file)}:${line}`));
  const spelled = <Item extends { location: SourceLocation }>(item: Item): Item => ({
    ...item,
    location: { ...item.location, file: project.spelled(item.location.file) },
  });
  out.writeJson(
    lets.map((each) => ({
      ...letJson({ ...spelled(each), beatenBy: each.beatenBy?.map(spelled) }),
      roots: each.roots.map(project.spelled),
    })),
  );
}
