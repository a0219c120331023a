// People paste the lines of their builds. Such a line's -o names a generated file, which records must not replace, so
// what tdscope does not do is refused, never skipped.
import { UsageError } from "../command.ts";

const RUN_BACKENDS = "run backends";

/** llvm-tblgen's options, without their dashes, and what tdscope does not do that they ask for. */
const LACKING: readonly (readonly [names: RegExp, lack: string])[] = [
  [/^(gen-.+|print-(enums|sets|detailed-records))$/, RUN_BACKENDS],
  [/^(omit-comments|long-string-literals|instrument-(gisel-)?coverage|gisel-coverage-file)$/, "generate code"],
  [/^d$/, "write dependency files"],
  [/^write-if-changed$/, "skip writing an unchanged output"],
  [/^no-warn-on-unused-template-args$/, "turn warnings off"],
  [/^(time-phases|stats)$/, "time its phases or keep statistics"],
  [/^null-backend$/, "load in silence, though 'tdscope check' prints only counts"],
  [/^(print-records|dump-json)$/, "print all records in this command, as 'tdscope records' does"],
  [/^o$/, "write a file in this command, as 'tdscope records' does"],
];

/** llvm-tblgen, mlir-tblgen, clang-tblgen and their kin, in any folder and of any version. */
export function isTblgenProgram(word: string): boolean {
  return /(^|[\\/-])tblgen(-\d+)?(\.exe)?$/i.test(word);
}

/**
 * Throws if the words that a command has no use for show a TableGen program's command line, and names them all.
 * @param options Without their values.
 */
export function refuseTblgenLine(program: string | undefined, options: readonly string[], hasOutput: boolean): void {
  const lackOf = (option: string): string | undefined =>
    LACKING.find(([names]) => names.test(option.replace(/^--?/, "")))?.[1];
  const runsBackend = options.some((option) => lackOf(option) === RUN_BACKENDS);
  const lacks = new Map<string, string[]>(program === undefined ? [] : [["run other programs", [program]]]);
  for (const option of new Set(options)) {
    // Each backend has options of its own, so they cannot be listed.
    const lack = lackOf(option) ?? (runsBackend ? RUN_BACKENDS : undefined);
    if (lack !== undefined) lacks.set(lack, [...(lacks.get(lack) ?? []), option]);
  }
  if (lacks.size === 0) return;
  const lines = [...lacks].map(([lack, words]) => `${words.join(", ")}: tdscope does not ${lack}`);
  // Others than TableGen's programs have an -o.
  if (program === undefined && options.every((option) => option === "-o")) throw new UsageError(lines[0]);
  const alsoOutput = runsBackend && hasOutput ? ", and -o, which names the backend's output" : "";
  const advice = `Leave ${[...lacks.values()].flat().length > 1 ? "these" : "it"} out${alsoOutput}.`;
  throw new UsageError(
    `this looks like a command line for llvm-tblgen\n  ${lines.join("\n  ")}\n${advice} The file, -I and -D work as they are.`,
  );
}
