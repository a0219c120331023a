import type { Flag, Syntax } from "../command.ts";

const HELP_FLAG: Flag = { name: "-h, --help", help: "Show this help" };
const ON_EXIT_CODES = "Exit codes: 0 for success, 1 for a fault in the input, 2 for wrong usage.";

const WIDTH = 80;

export function overview(commands: readonly Syntax[], common: readonly Flag[]): string {
  return paragraphs(
    "tdscope inspects LLVM's record databases: TableGen (.td) and IR metadata (.ll).",
    "Usage: tdscope [COMMAND] [FILE] [OPTIONS]\n       tdscope --version",
    `Commands:\n${commands.map((command) => `${usageOf("  ", command)}\n      ${command.summary}`).join("\n")}`,
    `Options of every command:\n${flagTable([...common, HELP_FLAG])}`,
    "Include folders and the root of a partial file are discovered, so most files\nneed no options. A FILE of - is standard input. -IDIR and -DNAME work too.",
    `${ON_EXIT_CODES}\nRun 'tdscope COMMAND --help' for a command's options and examples.`,
  );
}

export function helpOn(syntax: Syntax, common: readonly Flag[]): string {
  return paragraphs(
    usageOf("Usage: ", syntax),
    `${syntax.summary}.`,
    `Options:\n${flagTable([...syntax.flags, ...common, HELP_FLAG])}`,
    syntax.details,
    ON_EXIT_CODES,
  );
}

function usageOf(prefix: string, { name, operands, flags }: Syntax): string {
  return wrap(`${prefix}tdscope ${name} `, [...operands, ...flags.map((flag) => `[${spell(flag)}]`)]);
}

/** Later lines start under the first word. */
function wrap(prefix: string, [first = "", ...rest]: readonly string[]): string {
  const lines = [prefix + first];
  for (const word of rest) {
    if (lines[lines.length - 1].length + word.length < WIDTH) lines[lines.length - 1] += ` ${word}`;
    else lines.push(" ".repeat(prefix.length) + word);
  }
  return lines.join("\n");
}

function flagTable(flags: readonly Flag[]): string {
  const width = Math.max(...flags.map((flag) => spell(flag).length));
  return flags.map((flag) => wrap(`  ${spell(flag).padEnd(width)}  `, flag.help.split(" "))).join("\n");
}

function spell({ name, value, choices }: Flag): string {
  return value === undefined ? name : `${name} ${choices?.join("|") ?? value}`;
}

function paragraphs(...texts: (string | undefined)[]): string {
  return `${texts.filter(Boolean).join("\n\n")}\n`;
}
