import { fileURLToPath } from "node:url";
import { COMMON_FLAGS } from "../engine/cli/arguments.ts";
import { openSyntax } from "../engine/cli/window-arguments.ts";

const OWN_OPTIONS = [...COMMON_FLAGS, ...openSyntax.flags].map(({ name }) => name);

/**
 * The arguments that are meant for tdscope, without the program, the app's folder when Electron was given one, and
 * the switches of Chromium, Node and macOS. A desktop may give a file as a URL.
 */
export function ownArguments(argv: readonly string[], hasAppPath: boolean): string[] {
  return argv
    .filter((argument) => !isForeign(argument))
    .slice(hasAppPath ? 2 : 1)
    .map((argument) => (argument.startsWith("file:///") ? fileURLToPath(argument) : argument));
}

/** All the others but the program. */
export function foreignArguments(argv: readonly string[], hasAppPath: boolean): string[] {
  return [...argv.filter(isForeign), ...argv.filter((argument) => !isForeign(argument)).slice(1, hasAppPath ? 2 : 1)];
}

function isForeign(argument: string): boolean {
  return /^(--.|-psn_)/.test(argument) && !OWN_OPTIONS.includes(argument.split("=")[0]);
}
