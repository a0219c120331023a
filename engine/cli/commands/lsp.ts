import { UsageError, type Command } from "../../command.ts";

export const command: Command = {
  summary: "Serve an editor, as a language server on standard input and output",
  operands: [],
  flags: [
    { name: "--stdio", help: "Changes nothing; many editors pass it" },
    { name: "--clientProcessId", value: "PID", help: "End when this process ends" },
  ],
  details: `Each file that the editor opens finds its root. -I, -D and --llvm apply to every
root. --root loads that root at the start, for all the files that it includes.`,
  async run({ has, serveEditor }) {
    const stray = ["--no-discovery", "--dump"].find(has);
    if (stray) throw new UsageError(`lsp does not take ${stray}`);
    await serveEditor();
  },
};
