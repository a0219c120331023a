import { useEffect, useState } from "react";
import type { DatabaseInfo } from "../../electron/contract.ts";
import { useBridge } from "../state/use-session.ts";

/** The other roots that include the opened file. For a file that was loaded alone they come after a search. */
export function useOtherRoots({ setup, can }: DatabaseInfo): readonly string[] {
  const bridge = useBridge();
  const alone = can.setup && setup.opened === setup.root ? setup.opened : undefined;
  const [found, setFound] = useState<{ file: string; roots: readonly string[] }>();
  useEffect(() => {
    if (alone !== undefined) void bridge.call("findOtherRoots").then(setFound);
  }, [bridge, alone]);
  return found && found.file === alone ? found.roots : setup.otherRoots;
}
