import { plainText } from "../../inspect/browse/value-text.ts";
import { escapeControls } from "../../inspect/text.ts";
import type { Command } from "../../command.ts";
import { whyNotMerged } from "../inspect/not-merged.ts";

export const command: Command = {
  summary: "Say why two metadata nodes of LLVM IR are not one",
  operands: ["FILE", "NODE", "OTHER"],
  flags: [
    { name: "--json", help: "Print {reason, path, nodes, text}" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  details: `It gives the first real reason: 'distinct', a missing 'identifier', equal cycles,
or the path down to the operand that differs.

Example:
  tdscope why-not-merged linked.ll '!12' '!40'`,

  async run({ operands: [file, left, right], has, load, out }) {
    const verdict = whyNotMerged((await load(file)).database, { left, right });
    const text = plainText(verdict.text);
    if (has("--json")) out.writeJson({ ...verdict, text });
    else out.writeLine(escapeControls(text));
  },
};
