import { projectHeirs, projectUsers } from "../../inspect/project/relatives.ts";
import type { Command, Flag } from "../../command.ts";
import { formatProjectRows } from "../project-rows.ts";

const flags: readonly Flag[] = [
  { name: "--json", help: "Print an array, with all the roots of each row, and its file and line" },
  { name: "-o", value: "OUT", help: "Write to a file" },
];

export const usedBy: Command = {
  summary: "List the defs that refer to a def, in every root of a folder",
  operands: ["FOLDER", "DEF"],
  flags,
  details: `A file in place of the folder is the only root.

Example:
  tdscope used-by mlir/include/mlir AnyTensor`,

  async run({ operands: [path, name], has, openProject, out }) {
    const project = await openProject(path);
    const rows = await project.ask(projectUsers, { name });
    out.write(formatProjectRows(project, ["fields"], rows, has("--json") ? "json" : "table"));
  },
};

export const heirs: Command = {
  summary: "List the classes and defs that derive from a class, in every root of a folder",
  operands: ["FOLDER", "CLASS"],
  flags,
  details: `A file in place of the folder is the only root.

Example:
  tdscope heirs mlir/include/mlir OpInterface`,

  async run({ operands: [path, name], has, openProject, out }) {
    const project = await openProject(path);
    const rows = await project.ask(projectHeirs, { name });
    out.write(formatProjectRows(project, ["kind", "through"], rows, has("--json") ? "json" : "table"));
  },
};
