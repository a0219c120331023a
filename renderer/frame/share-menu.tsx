import { Link2, Share2, SquareTerminal } from "lucide-react";
import type { ReactElement } from "react";
import { useServices } from "../state/services.ts";
import { useCommands } from "../state/use-command.ts";
import { viewOf } from "../state/views.ts";
import { MenuButton } from "../widgets/popover.tsx";

/** Copies where the user is, for a colleague to open in their own checkout. */
export function ShareMenu(): ReactElement {
  const { bridge, places } = useServices();
  const copyAs = (form: "command" | "link") => (): void =>
    void viewOf(bridge, places.getState().place).then((view) => bridge.call("copyFinding", { form, view }));
  useCommands({ copyCommand: copyAs("command"), copyLink: copyAs("link") });
  const items = [
    { label: "Copy as a command", icon: SquareTerminal, run: copyAs("command") },
    { label: "Copy as a link", icon: Link2, run: copyAs("link") },
  ];
  return <MenuButton icon={Share2} label="Share this place" items={items} />;
}
