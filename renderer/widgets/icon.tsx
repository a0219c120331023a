import type { LucideIcon } from "lucide-react";
import { memo, type ReactElement } from "react";

/** A decorative icon. Lucide builds its shapes anew at each render, which adds up in lists and toolbars. */
export const Icon = memo(function Icon({ of: Shape }: { of: LucideIcon }): ReactElement {
  return <Shape aria-hidden />;
});
