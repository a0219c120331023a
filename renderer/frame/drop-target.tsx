import { useEffect, useState, type ReactNode } from "react";
import { useBridge } from "../state/use-session.ts";

/** Opens a file or folder that is dropped anywhere in the window. */
export function DropTarget(): ReactNode {
  const bridge = useBridge();
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const listen = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void): void => {
      const forFiles = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event);
      };
      window.addEventListener(type, forFiles, { capture: true, signal: listening.signal });
    };
    listen("dragover", () => setOver(true));
    listen("dragleave", (event) => setOver(event.relatedTarget !== null));
    listen("drop", (event) => {
      setOver(false);
      const file = event.dataTransfer?.files[0];
      const path = file && bridge.pathOf(file);
      if (path) void bridge.call("open", { path });
    });
    return () => listening.abort();
  }, [bridge]);
  return isOver && <div className="drop-target">Drop a .td file, a .ll file or a folder to open it</div>;
}
