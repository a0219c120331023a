import type { DatabaseInfo, RequestInput } from "../../electron/contract.ts";
import { useBridge } from "../state/use-session.ts";

/** Loads the file again with some choices changed, and the user's others kept. */
export function useAmendSetup({ overrides }: DatabaseInfo): (changes: RequestInput<"changeSetup">) => void {
  const bridge = useBridge();
  const kept = { ...overrides, includeDirs: overrides.includeDirs?.slice(), defines: overrides.defines?.slice() };
  return (changes) => void bridge.call("changeSetup", { ...kept, ...changes });
}
