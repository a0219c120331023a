import type { Subject } from "./place.ts";
import { useCan } from "./use-session.ts";

/** Functions, their lines, globals and named metadata are records too, but are never uniqued. */
export function namesModuleRecord(name: string): boolean {
  return /^(?:@|!\D)/.test(name);
}

export function useIsNode({ kind, name }: Subject): boolean {
  return useCan("uniquing") && kind === "def" && !namesModuleRecord(name);
}
