import "./forms.css";
import { lazy, Suspense, useState, type ReactNode } from "react";
import { Palette } from "../palette/palette.tsx";
import { Shortcuts } from "../palette/shortcuts.tsx";
import { Preferences } from "../preferences/preferences.tsx";
import { SetupDialog } from "../setup/setup-dialog.tsx";
import { useCommands } from "../state/use-command.ts";
import { useBridge, useSession } from "../state/use-session.ts";

const Manual = lazy(() => import("../help/manual.tsx"));

/** The window's dialogs, one at a time, and the commands that open them. */
export function Dialogs(): ReactNode {
  const bridge = useBridge();
  const database = useSession((session) => session.database);
  const [open, setOpen] = useState<
    "palette" | "commands" | "shortcuts" | "preferences" | "setup" | "manual" | "queryReference"
  >();
  useCommands({
    palette: () => setOpen("palette"),
    commands: () => setOpen("commands"),
    shortcuts: () => setOpen("shortcuts"),
    preferences: () => setOpen("preferences"),
    setup: () => setOpen("setup"),
    manual: () => setOpen("manual"),
    queryReference: () => setOpen("queryReference"),
    toggleTheme() {
      const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
      void bridge.call("changeSettings", { theme: isDark ? "light" : "dark" });
    },
  });
  const close = (): void => setOpen(undefined);
  switch (open) {
    case "palette":
    case "commands":
      return <Palette key={open} initialText={open === "commands" ? ">" : ""} onClose={close} />;
    case "shortcuts":
      return <Shortcuts onClose={close} />;
    case "manual":
    case "queryReference":
      return (
        <Suspense>
          <Manual key={open} start={open === "manual" ? "window.md" : "queries.md"} onClose={close} />
        </Suspense>
      );
    case "preferences":
      return <Preferences onClose={close} />;
    case "setup":
      return database && <SetupDialog database={database} onClose={close} />;
    default:
      return null;
  }
}
