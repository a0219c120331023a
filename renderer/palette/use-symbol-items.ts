import { Layers, List, Variable } from "lucide-react";
import { useMemo } from "react";
import { useAnswer } from "../state/use-answer.ts";
import { useNavigation } from "../state/use-place.ts";
import type { PaletteItem } from "./use-palette-items.ts";

const ICONS = { multiclass: Layers, defset: List, variable: Variable };

/** The multiclasses, defsets and global defvars, for the palette to match. A target has a few thousand at most. */
export function useSymbolItems(): Omit<PaletteItem, "indexes" | "score">[] {
  const { select } = useNavigation();
  const symbols = useAnswer("symbolNames", {}).answer;
  return useMemo(
    () =>
      (symbols ?? []).map((symbol) => ({
        id: `${symbol.kind} ${symbol.name}`,
        icon: ICONS[symbol.kind],
        kind: symbol.kind === "variable" ? "defvar" : symbol.kind,
        text: symbol.name,
        run: () => select(symbol),
      })),
    [symbols, select],
  );
}
