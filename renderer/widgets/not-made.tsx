import type { ReactElement, ReactNode } from "react";
import { useAnswer } from "../state/use-answer.ts";
import { useNavigation } from "../state/use-place.ts";
import { useDatabase } from "../state/use-session.ts";
import { plural } from "./format.ts";
import { Link } from "./links.tsx";

/** Stands after the name of a record that an error cut short. */
export function NotMadeMark(): ReactElement {
  return (
    <span className="not-made" data-tip="An error cut it short, so its fields are not final">
      {" "}
      not made
    </span>
  );
}

/** How many statements errors kept from being made. */
export function useNotMadeCount(): number {
  const hasErrors = useDatabase().errors > 0;
  const { answer } = useAnswer("problems", hasErrors ? { start: 0, end: 0 } : undefined);
  return hasErrors ? (answer?.notMade ?? 0) : 0;
}

/** Goes with an answer, such as "none", that only holds for what was made. */
export function IncompleteNote(): ReactNode {
  const { go } = useNavigation();
  const { errors } = useDatabase();
  const count = useNotMadeCount();
  if (errors === 0) return null;
  return (
    <p className="incomplete-note">
      {count > 0
        ? `This leaves out ${plural(count, "statement")} not made, because of `
        : "This may be incomplete, because of "}
      <Link onFollow={() => go({ listTab: "problems" })}>{plural(errors, "error")}</Link>.
    </p>
  );
}
