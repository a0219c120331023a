import "./palette.css";
import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ReactElement, type ReactNode } from "react";
import { Dialog } from "../widgets/dialog.tsx";
import { classNames } from "../widgets/format.ts";
import { usePaletteItems, type PaletteItem } from "./use-palette-items.ts";

export function Palette({ initialText, onClose }: { initialText: string; onClose: () => void }): ReactElement {
  const [text, setText] = useState(initialText);
  const { items, pending } = usePaletteItems(text);
  // The best match is highlighted, until the user moves among the matches of this same text.
  const [moved, setMoved] = useState<{ text: string; id: string }>();
  const highlighted = items.find(({ id }) => moved?.text === text && id === moved.id) ?? items.at(0);
  const choose = (item: PaletteItem | undefined): void => {
    if (!item) return;
    onClose();
    item.run();
  };

  // A quick typist presses Enter before the matches arrive, and means the best of those.
  const [isWaiting, setWaiting] = useState(false);
  const chooseBest = useEffectEvent(() => choose(items.at(0)));
  useEffect(() => {
    if (isWaiting && !pending) chooseBest();
  }, [isWaiting, pending]);

  return (
    <Dialog title="Go to anything" bare className="palette" onClose={onClose}>
      <Command
        label="Go to a record, class, file or command"
        loop
        shouldFilter={false}
        value={highlighted?.id ?? ""}
        onValueChange={(id) => pending || setMoved({ text, id })}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          if (pending) setWaiting(true);
          else choose(highlighted);
        }}
      >
        <div className="palette-input">
          <Search aria-hidden />
          <Command.Input value={text} onValueChange={setText} placeholder="Go to a record, class, file or command" />
        </div>
        <Command.List label="Matches">
          {items.map((item) => (
            <Command.Item key={item.id} value={item.id} onSelect={() => choose(item)}>
              <item.icon aria-hidden />
              <span className={classNames("clip", item.kind !== "command" && "mono")}>{marked(item)}</span>{" "}
              <span className="muted clip palette-detail">{item.detail}</span>{" "}
              {item.shortcut ? <kbd>{item.shortcut}</kbd> : <span className="count">{item.kind}</span>}
            </Command.Item>
          ))}
        </Command.List>
        <p className="palette-hints muted">
          {items.length === 0 && <strong>Nothing matches.</strong>}
          <span>
            <code>Name.Field</code> explains a field
          </span>
          <span>
            <code>File.td:12</code> goes to a line
          </span>
          <span>
            <code>Name?</code> says why not
          </span>
          <span>
            <code>&gt;</code> lists commands
          </span>
        </p>
      </Command>
    </Dialog>
  );
}

function marked({ text, indexes }: PaletteItem): ReactNode[] {
  const matched = new Set(indexes);
  const runs: ReactNode[] = [];
  for (let start = 0, end = 1; end <= text.length; end++) {
    if (end < text.length && matched.has(end) === matched.has(start)) continue;
    const run = text.slice(start, end);
    runs.push(matched.has(start) ? <mark key={start}>{run}</mark> : run);
    start = end;
  }
  return runs;
}
