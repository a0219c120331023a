import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import * as v from "valibot";
import { useDatabase } from "../../state/use-session.ts";
import { baseName, folderOf } from "../../widgets/format.ts";
import { MenuButton } from "../../widgets/popover.tsx";

export const hiddenSchema = v.object({ hideAnonymous: v.boolean(), hideForeign: v.boolean() });
export type Hidden = v.InferOutput<typeof hiddenSchema>;
export const NOTHING_HIDDEN: Hidden = { hideAnonymous: false, hideForeign: false };

interface HideMenuProps {
  readonly things: "defs" | "records";
  readonly hidden: Hidden;
  readonly onChange: (hidden: Hidden) => void;
}

export function HideMenu({ things, hidden, onChange }: HideMenuProps): ReactNode {
  const folder = baseName(folderOf(useDatabase().setup.root));
  const labels = { hideAnonymous: `Anonymous ${things}`, hideForeign: `Those from outside ${folder}/` };
  const items = (["hideAnonymous", "hideForeign"] as const).map((key) => ({
    label: labels[key],
    checked: hidden[key],
    run: () => onChange({ ...hidden, [key]: !hidden[key] }),
  }));
  return <MenuButton icon={EyeOff} label="Hide" text="Hide" items={items} />;
}
