import type { LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import { useCommandInfo, useRunCommand, type AnyCommandId } from "../state/use-command.ts";
import { Button, IconButton, type ButtonProps } from "./buttons.tsx";

interface CommandButtonProps extends ButtonProps {
  readonly run: AnyCommandId;
  readonly icon?: LucideIcon;
}

/** Runs a command of the menus, and names its shortcut on hover. Without children, it is its icon alone. */
export function CommandButton({ run, icon, children, ...rest }: CommandButtonProps): ReactElement {
  const { label, shortcut } = useCommandInfo(run);
  const runCommand = useRunCommand();
  const onClick = (): void => runCommand(run);
  if (icon && children === undefined) {
    return <IconButton icon={icon} label={label.replace("…", "")} shortcut={shortcut} onClick={onClick} {...rest} />;
  }
  return (
    <Button icon={icon} data-tip={shortcut} onClick={onClick} {...rest}>
      {children ?? label}
    </Button>
  );
}
