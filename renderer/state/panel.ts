// What a panel's entry says. The entries are in panels/, and the window gets their list when it starts.
import type { ComponentType } from "react";
import type { CommandSpec } from "../../electron/contract.ts";
import type { RecordSummary } from "../../engine/inspect/browse/record-page.ts";
import type { RecordKey } from "../../engine/inspect/browse/record-ref.ts";

/** Where a panel can go, and what it is given there. A `TabbedPane` has a tab for each panel; the others show one. */
export interface PaneProps {
  side: object;
  lists: object;
  /** Beside the lists. Its panel draws the panes in it. */
  subject: object;
  /** While the next record's `summary` is on its way, it is the last one's. */
  record: { readonly record: RecordKey; readonly summary: RecordSummary | undefined };
  /** Between the lists and a record's fields. */
  explanation: { readonly record: RecordKey; readonly field: string | undefined };
  source: object;
}

export type PaneId = keyof PaneProps;
export type TabbedPane = "side" | "lists" | "record";

export type Panel<Pane extends PaneId, Id extends string, Command extends string = never> = PanelBase<
  Pane,
  Id,
  Command
> &
  (Pane extends TabbedPane ? PanelTab<Pane> : unknown);

interface PanelBase<Pane extends PaneId, Id extends string, Command extends string> {
  /** Stored places hold it, so it must not change. */
  readonly id: Id;
  readonly pane: Pane;
  /** A hook, so it can ask the database. Without it, the panel always applies. */
  readonly useApplies?: (props: PaneProps[Pane]) => boolean;
  readonly View: ComponentType<PaneProps[Pane]>;
  /** Shows the panel, and hands it the focus. */
  readonly command?: CommandSpec<Command>;
  /** Those that the panel carries out itself, with `useCommands`. */
  readonly otherCommands?: readonly CommandSpec<Command>[];
  /** Mounted while a database is open, whether the panel is on show or not: for its dialogs and other commands. */
  readonly Resident?: ComponentType;
  /** For the list of shortcuts: keys that work while the focus is in the panel. */
  readonly keys?: KeyGroup;
}

interface PanelTab<Pane extends PaneId> {
  /** A hook. It runs even while the panel does not apply. */
  readonly useTab: (props: PaneProps[Pane]) => TabHeading;
  /** Uses the tab and the command of another panel, which must not apply when this one does. */
  readonly standsInFor?: string;
  /** What it shows belongs to one load, so a restart does not come back to it. */
  readonly isPassing?: boolean;
  /** A hook. While such a tab is on show, its pane takes width from the other. */
  readonly useWantsRoom?: () => boolean;
  /** A column of names is enough of it, while an explanation needs the room. */
  readonly canBeNarrow?: boolean;
}

export interface TabHeading {
  readonly label: string;
  readonly count?: number;
  /** Otherwise tabs are in the order of the list of panels. */
  readonly isFirst?: boolean;
}

export interface KeyGroup {
  readonly title: string;
  readonly entries: readonly (readonly [action: string, keys: string])[];
}

export type AnyPanel = { [Pane in PaneId]: Panel<Pane, string, string> }[PaneId];

/** panels/index.ts adds `panels`, so that the ids of tabs and commands are checked with no import of a panel. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Register {}

type Registered = Register["panels"][number];
export type TabId<Pane extends TabbedPane> = Extract<Registered, { pane: Pane }>["id"];
export type PanelCommandId = NonNullable<Registered["command"]>["id"];

/** The id of the tab that a panel has. In a pane without tabs, all panels compete for one place. */
export function tabOf(panel: AnyPanel): string {
  return "useTab" in panel ? (panel.standsInFor ?? panel.id) : panel.pane;
}

export function commandsOf(panels: readonly AnyPanel[]): CommandSpec[] {
  return panels.flatMap(({ command, otherCommands = [] }) => (command ? [command, ...otherCommands] : otherCommands));
}

/** Throws if two panels have one id, or if one stands in for a tab that its pane lacks. */
export function checkPanels(panels: readonly AnyPanel[]): void {
  for (const [index, panel] of panels.entries()) {
    const { id, pane } = panel;
    if (panels.findIndex((other) => other.id === id) < index) throw new Error(`Two panels have the id "${id}".`);
    const tab = tabOf(panel);
    if ("useTab" in panel && !panels.some((other) => other.pane === pane && other.id === tab))
      throw new Error(`The panel "${id}" stands in for "${tab}", which is not in its pane.`);
  }
}
