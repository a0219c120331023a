import { X } from "lucide-react";
import { useEffect, type ReactElement } from "react";
import { useStore } from "zustand";
import { useServices } from "../state/services.ts";
import { IconButton } from "../widgets/buttons.tsx";
import { sentence } from "../widgets/format.ts";

const MILLISECONDS = { info: 2_500, error: 12_000 };

export function Notices(): ReactElement {
  const { notices } = useServices();
  const notice = useStore(notices, (state) => state.notice);
  useEffect(() => {
    if (!notice) return undefined;
    const timer = setTimeout(() => notices.setState({ notice: undefined }), MILLISECONDS[notice.severity]);
    return () => clearTimeout(timer);
  }, [notice, notices]);
  return (
    <div role="log" aria-label="Notices">
      {notice && (
        <div className={`notice notice-${notice.severity}`}>
          <span>{sentence(notice.text)}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => notices.setState({ notice: undefined })} />
        </div>
      )}
    </div>
  );
}
