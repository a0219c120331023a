import { FolderTree } from "lucide-react";
import type { ReactNode } from "react";
import { useDatabase } from "../state/use-session.ts";
import { CommandButton } from "../widgets/command-button.tsx";
import { useProject } from "./project-store.ts";

/** The way back, for a user who came to this root from a folder. */
export function ProjectButton(): ReactNode {
  const { root } = useDatabase().setup;
  const cameFromFolder = useProject(({ folder }) => folder !== undefined && root.startsWith(folder));
  return cameFromFolder && <CommandButton run="showProject" icon={FolderTree} />;
}
