const OWN_LONG_OPTIONS = /^--(llvm|root|record)(=|$)/;

/**
 * The arguments that are meant for tdscope, without the program, the app's folder when Electron was given one, and
 * the switches of Chromium, Node and macOS.
 */
export function ownArguments(argv: readonly string[], hasAppPath: boolean): string[] {
  return argv.filter((argument) => !isForeign(argument)).slice(hasAppPath ? 2 : 1);
}

/** All the others but the program. */
export function foreignArguments(argv: readonly string[], hasAppPath: boolean): string[] {
  return [...argv.filter(isForeign), ...argv.filter((argument) => !isForeign(argument)).slice(1, hasAppPath ? 2 : 1)];
}

function isForeign(argument: string): boolean {
  return /^(--.|-psn_)/.test(argument) && !OWN_LONG_OPTIONS.test(argument);
}
