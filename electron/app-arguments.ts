const OWN_LONG_OPTIONS = /^--(llvm|root|record)(=|$)/;

/**
 * The arguments that are meant for tdscope, without the program, the app's folder when Electron was given one, and
 * the switches of Chromium, Node and macOS.
 */
export function ownArguments(argv: readonly string[], hasAppPath: boolean): string[] {
  const isForeign = (argument: string): boolean => /^(--.|-psn_)/.test(argument) && !OWN_LONG_OPTIONS.test(argument);
  return argv.filter((argument) => !isForeign(argument)).slice(hasAppPath ? 2 : 1);
}
