import { Check, type LucideIcon } from "lucide-react";
import {
  useId,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  type ToggleEvent,
} from "react";
import { flushSync } from "react-dom";
import { Button, IconButton, type ButtonProps } from "./buttons.tsx";
import { InsideRows } from "./links.tsx";

interface PopoverButtonProps {
  readonly label: string;
  readonly icon?: LucideIcon;
  /** The button's content. Without it, the button is its icon alone. */
  readonly text?: ReactNode;
  readonly variant?: ButtonProps["variant"];
  readonly role?: "dialog" | "menu";
  /** Mounted only while the popover is open. */
  readonly children: (close: () => void) => ReactNode;
}

/** The browser places the popover under its button, and closes it on Escape or a click outside. */
export function PopoverButton(props: PopoverButtonProps): ReactElement {
  const { label, icon, text, variant = "quiet", role = "dialog", children } = props;
  const id = useId();
  const popover = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  // `toggle` comes a task later, and keys typed until then would be lost.
  const onBeforeToggle = (event: ToggleEvent<HTMLDivElement>): void => {
    if (event.target !== event.currentTarget || event.newState !== "open") return;
    flushSync(() => setOpen(true));
    popover.current?.querySelector("input, button:enabled, [tabindex='0']")?.setAttribute("autofocus", "");
  };
  const trigger = { popoverTarget: id, "aria-haspopup": role, "aria-expanded": open, variant };
  return (
    <>
      {icon && text === undefined ? (
        <IconButton icon={icon} label={label} {...trigger} />
      ) : (
        <Button icon={icon} {...trigger}>
          {text ?? label}
        </Button>
      )}
      <div
        ref={popover}
        id={id}
        popover="auto"
        className="popover"
        role={role}
        aria-label={label}
        onBeforeToggle={onBeforeToggle}
        onToggle={(event) => event.target === event.currentTarget && setOpen(event.newState === "open")}
        onClick={(event) => event.stopPropagation()}
        onKeyDown={role === "menu" ? moveInMenu : undefined}
      >
        <InsideRows value={false}>{open && children(() => popover.current?.hidePopover())}</InsideRows>
      </div>
    </>
  );
}

export interface MenuItem {
  readonly label: string;
  readonly icon?: LucideIcon;
  /** Makes the item a checkbox. */
  readonly checked?: boolean;
  readonly disabled?: boolean;
  readonly run: () => void;
}

interface MenuButtonProps extends Omit<PopoverButtonProps, "children" | "role"> {
  readonly items: readonly (MenuItem | "separator")[];
}

export function MenuButton({ items, ...button }: MenuButtonProps): ReactElement {
  return (
    <PopoverButton role="menu" {...button}>
      {(close) =>
        items.map((item, index) =>
          item === "separator" ? <hr key={index} /> : <MenuRow key={index} item={item} close={close} />,
        )
      }
    </PopoverButton>
  );
}

function MenuRow({ item, close }: { item: MenuItem; close: () => void }): ReactElement {
  const Icon = item.checked ? Check : item.icon;
  return (
    <button
      type="button"
      className="menu-item"
      role={item.checked === undefined ? "menuitem" : "menuitemcheckbox"}
      aria-checked={item.checked}
      disabled={item.disabled}
      onClick={() => {
        close();
        item.run();
      }}
    >
      {Icon ? <Icon aria-hidden /> : <span className="lucide" />}
      {item.label}
    </button>
  );
}

function moveInMenu(event: KeyboardEvent<HTMLElement>): void {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled")];
  const at = items.indexOf(event.target as HTMLElement);
  const target = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (target === undefined) return;
  event.preventDefault();
  items.at(target)?.focus();
}
