import fuzzysort from "fuzzysort";
import {
  Box,
  Boxes,
  ChevronRight,
  CircleHelp,
  CircleX,
  FileCode,
  History,
  Link2,
  Table,
  type LucideIcon,
} from "lucide-react";
import type { Match } from "../../engine/inspect/browse/search.ts";
import type { Subject } from "../state/place.ts";
import { useServices } from "../state/services.ts";
import { useAnswer } from "../state/use-answer.ts";
import { useNavigation } from "../state/use-place.ts";
import { useSession } from "../state/use-session.ts";
import { useSettings } from "../state/use-settings.ts";
import { baseName, folderOf, shortPath } from "../widgets/format.ts";
import { useSpelledItems } from "./use-spelled-items.ts";
import { useDecodeItems } from "./use-decode-items.ts";
import { useSymbolItems } from "./use-symbol-items.ts";

const VISITED_SHOWN = 8;
const SYMBOLS_SHOWN = 8;
const NOT_MADE = "not made";

export interface PaletteItem extends Match {
  readonly id: string;
  readonly icon: LucideIcon;
  readonly kind: string;
  readonly detail?: string;
  readonly shortcut?: string;
  readonly run: () => void;
}

/** What the palette offers for a text, best first. After `>` it offers commands only. */
export function usePaletteItems(typed: string): { items: PaletteItem[]; pending: boolean } {
  const { bridge, commands, places } = useServices();
  const { select, showSource, go } = useNavigation();
  const database = useSession((session) => session.database);
  const recentFiles = useSettings((settings) => settings.recentFiles);
  const symbolItems = useSymbolItems();
  const wantsCommands = typed.startsWith(">");
  const text = typed.replace(/^>/, "").trim();
  const { answer, pending: isSearching } = useAnswer("search", wantsCommands || text === "" ? undefined : { text });
  const spelled = useSpelledItems(wantsCommands ? "" : text);
  const decoded = useDecodeItems(wantsCommands ? "" : text);
  const pending = isSearching || spelled.pending || decoded.pending;

  const matching = (items: Omit<PaletteItem, "indexes" | "score">[]): PaletteItem[] =>
    text === ""
      ? items.map((item) => ({ ...item, indexes: [], score: 0 }))
      : fuzzysort
          .go(text, items, { key: "text", limit: items.length, threshold: wantsCommands ? 0 : 0.5 })
          .map(({ obj, indexes, score }) => ({
            ...obj,
            indexes: [...indexes],
            score: obj.text === text ? 1 : score * 0.9,
          }));

  const commandItems = matching(
    commands
      .filter(({ id, needsDatabase }) => id !== "palette" && id !== "commands" && (database || !needsDatabase))
      .map(({ id, label, shortcut }) => ({
        id,
        icon: ChevronRight,
        kind: "command",
        text: label,
        shortcut,
        run: () => void bridge.call("runCommand", { id }),
      })),
  );
  if (wantsCommands) return { items: commandItems, pending };

  if (/^tdscope:\/\//i.test(text)) {
    const run = (): void => void bridge.call("openLink", { link: text });
    return {
      items: [{ id: "link", icon: Link2, kind: "open the link", text, indexes: [], score: 1, run }],
      pending: false,
    };
  }

  const recentItems = matching(
    recentFiles
      .filter((path) => path !== database?.path)
      .map((path) => ({
        id: `recent ${path}`,
        icon: History,
        kind: "recent file",
        text: baseName(path),
        detail: shortPath(folderOf(path)),
        run: () => void bridge.call("open", { path }),
      })),
  );
  if (text === "") {
    const visited = new Map<string, Subject>();
    for (const { subject } of places.getState().past.toReversed()) {
      if (subject && visited.size < VISITED_SHOWN) visited.set(`${subject.kind} ${subject.name}`, subject);
    }
    const visitedItems = [...visited].map(([id, subject]) => {
      return { id, icon: History, kind: subject.kind, text: subject.name, run: () => select(subject) };
    });
    return { items: [...matching(visitedItems), ...commandItems, ...recentItems], pending };
  }

  const records = (answer?.records ?? []).map(({ record, field, parent, ...match }): PaletteItem => ({
    ...match,
    id: `${record.kind} ${match.text}`,
    icon: record.kind === "class" ? Boxes : Box,
    kind: field === undefined ? (database?.words[record.kind] ?? record.kind) : "field",
    detail: record.notMade
      ? NOT_MADE
      : database?.can.namedDefs && field === undefined
        ? (record.label ?? (parent && `: ${parent}`))
        : undefined,
    run: () => select(record, field === undefined ? {} : { field }),
  }));
  const lost = answer?.notMade;
  if (lost) {
    const { kind, name } = lost;
    const run = (): void => select(lost);
    records.push({ id: "not made", icon: CircleX, kind, text: name, detail: NOT_MADE, indexes: [], score: 1, run });
  }
  const files = (answer?.files ?? []).map(({ file, line, ...match }): PaletteItem => ({
    ...match,
    id: `file ${file}`,
    icon: FileCode,
    kind: "file",
    detail: line > 1 ? `line ${line}` : shortPath(folderOf(file), 3),
    run: () => showSource({ file, line }),
  }));
  const items = [
    ...records,
    ...decoded.items,
    ...spelled.items,
    ...matching(symbolItems).slice(0, SYMBOLS_SHOWN),
    ...files,
    ...commandItems,
    ...recentItems,
  ].sort((left, right) => right.score - left.score);
  if (database) {
    const run = (): void => go({ query: text, listTab: "defs" });
    items.push({ id: "query", icon: Table, kind: "query the table", text, indexes: [], score: 0, run });
  }
  const name = text.replace(/\?$/, "");
  if (database?.can.histories && /^\w+$/.test(name) && !lost && !records.some((record) => record.text === name)) {
    const run = (): void => select({ kind: "def", name });
    const item = {
      id: "why not",
      icon: CircleHelp,
      kind: "why is there none?",
      text: name,
      indexes: [],
      score: 0,
      run,
    };
    items.splice(name === text ? items.length : 0, 0, item);
  }
  return { items, pending };
}
