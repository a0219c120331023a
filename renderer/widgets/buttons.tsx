import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { classNames } from "./format.ts";
import { Icon } from "./icon.tsx";

export interface ButtonProps extends ComponentProps<"button"> {
  readonly icon?: LucideIcon;
  /** `quiet` has no border until it is hovered. */
  readonly variant?: "primary" | "plain" | "quiet";
}

export function Button({ icon, variant = "plain", className, children, ...rest }: ButtonProps): ReactElement {
  return (
    <button type="button" className={classNames("button", `button-${variant}`, className)} {...rest}>
      {icon && <Icon of={icon} />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ButtonProps {
  readonly icon: LucideIcon;
  readonly label: string;
  /** A key to name in the tooltip. */
  readonly shortcut?: string;
}

export function IconButton({ label, shortcut, className, ...rest }: IconButtonProps): ReactElement {
  const tip = shortcut ? `${label} (${shortcut})` : label;
  return (
    <Button
      variant="quiet"
      className={classNames("button-icon", className)}
      aria-label={label}
      data-tip={tip}
      {...rest}
    />
  );
}

interface CheckboxProps {
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
  readonly children: ReactNode;
}

export function Checkbox({ checked, onChange, children }: CheckboxProps): ReactElement {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}
