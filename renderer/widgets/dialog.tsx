import { X } from "lucide-react";
import { useLayoutEffect, useRef, type ReactElement, type ReactNode } from "react";
import { IconButton } from "./buttons.tsx";
import { classNames } from "./format.ts";

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  /** Leaves out the title bar. */
  readonly bare?: boolean;
  readonly className?: string;
  readonly children: ReactNode;
}

/** Modal for as long as it is mounted. Put its buttons last, in a `.dialog-actions`. */
export function Dialog({ title, onClose, bare, className, children }: DialogProps): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("input:not([type=radio], [type=checkbox]), textarea")?.focus();
    // Closing, unlike removing, gives the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={classNames("dialog", className)}
      aria-label={title}
      onCancel={onClose}
      onMouseDown={(event) => event.target === event.currentTarget && onClose()}
    >
      {!bare && (
        <div className="dialog-title">
          <h2>{title}</h2>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </div>
      )}
      {children}
    </dialog>
  );
}
