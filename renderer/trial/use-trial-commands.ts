import { useCommands } from "../state/use-command.ts";
import { useBridge, useDatabase, useNotify } from "../state/use-session.ts";

/** `showEditor` brings the source into view, and hands it the focus. */
export function useTrialCommands(showEditor: () => void): void {
  const bridge = useBridge();
  const notify = useNotify();
  const { can, words } = useDatabase();
  useCommands({
    tryEdit() {
      if (!can.updates) return notify(`An edit cannot be tried in ${words.language}`);
      void bridge.call("startTrial");
      showEditor();
    },
    copyPatch: () => void bridge.call("copyPatch"),
    savePatch: () => void bridge.call("savePatch"),
    discardTrial: () => void bridge.call("discardTrial"),
  });
}
