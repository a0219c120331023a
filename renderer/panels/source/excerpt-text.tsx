import type { ReactElement } from "react";
import type { Excerpt } from "../../../engine/inspect/source/reference-page.ts";

export function ExcerptText({ excerpt: { before, name, after } }: { excerpt: Excerpt }): ReactElement {
  return (
    <span className="mono clip">
      {before}
      <mark className="source-marked">{name}</mark>
      {after}
    </span>
  );
}
