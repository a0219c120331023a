import type { Command } from "../command.ts";

export const command: Command = {
  name: "check",
  summary: "Load a file as the window does, and print its diagnostics and counts",
  operands: ["FILE"],
  flags: [],
  details: `Example:
  tdscope check llvm/lib/Target/X86/X86.td`,

  async run({ operands: [file], load, out }) {
    const { database, setup } = await load(file);
    const { context, model } = database;
    const warnings = context.diagnostics.all.filter(({ severity }) => severity === "warning").length;
    const counts = [
      count(model.defs.length, "def"),
      count(model.classes.length, "class", "classes"),
      count(new Set(context.sources.files.map(({ path }) => path)).size, "file"),
      count(warnings, "warning"),
    ];
    out.writeLine(`${setup.root}: ${counts.join(", ")}`);
  },
};

/** Without a locale, whose data takes longer to load than a small file does. */
function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}
