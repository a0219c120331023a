import { finish } from "../../inspect/database.ts";
import { pathsNamed } from "../../inspect/file-paths.ts";
import { letJson, letsText, letText, listLets } from "../inspect/report/lets.ts";
import { InputError, type Command } from "../../command.ts";

export const command: Command = {
  summary: "Count the defs in which each let wins and loses",
  operands: ["FILE"],
  flags: [
    { name: "--never-wins", help: "Only the lets that win in no def, and what beats them" },
    { name: "--at", value: "NAME[:LINE]", help: "Only the lets in a file or, with their defs, on one line of it" },
    { name: "--json", help: "Print an array of {file, line, field, wins, loses}" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  details: `Each item of a let counts alone. A let that never wins is 'overridden' if some
def ends up with another value, 'equal' if none does, and 'unused' if it
reaches no def.

Examples:
  tdscope lets AArch64.td --never-wins
  tdscope lets AArch64.td --never-wins --at AArch64SVEInstrInfo.td
  tdscope lets Finch.td --at FinchInstructions.td:39`,

  async run({ operands: [file], has, value, load, out }) {
    const { database } = await load(file);
    const at = value("--at");
    const [, name, line] = /^(.*?)(?::(\d+))?$/s.exec(at ?? "") ?? [];
    const paths = at === undefined ? undefined : pathsNamed(database, name);
    if (paths?.length === 0) throw new InputError(`the load read no file named '${name}'`);
    const lets = finish(listLets(database, has("--never-wins"))).filter(
      ({ location }) => (!paths || paths.includes(location.file)) && (!line || location.line === Number(line)),
    );
    if (has("--json")) out.writeJson(lets.map(letJson));
    else if (!line || lets.length === 0) out.write(letsText(database, lets));
    else out.write(lets.map(({ id }) => finish(letText(database, id, Infinity))).join("\n"));
  },
};
