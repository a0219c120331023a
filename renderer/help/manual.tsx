import "./manual.css";
import { ArrowLeft } from "lucide-react";
import Markdown, { type MarkdownToJSX } from "markdown-to-jsx";
import {
  createContext,
  use,
  useEffect,
  useRef,
  useState,
  type ComponentProps,
  type ReactElement,
  type ReactNode,
} from "react";
import { IconButton } from "../widgets/buttons.tsx";
import { Dialog } from "../widgets/dialog.tsx";
import { FilterBox } from "../widgets/filter-box.tsx";
import { Link } from "../widgets/links.tsx";
import { anchorOf, findSections, imageAddress, PAGES } from "./pages.ts";

const Follow = createContext<(address: string) => void>(() => {});

const OPTIONS: MarkdownToJSX.Options = {
  disableParsingRawHTML: true,
  slugify: anchorOf,
  overrides: {
    a: ManualLink,
    img: ({ src = "", alt }: ComponentProps<"img">) => <img src={imageAddress(src)} alt={alt} />,
    // They can scroll, so the keyboard must be able to reach them.
    pre: ({ children }: ComponentProps<"pre">) => <pre tabIndex={0}>{children}</pre>,
  },
};

/** @param start A page, perhaps with an anchor: `queries.md#columns`. */
export default function Manual({ start, onClose }: { start: string; onClose: () => void }): ReactElement {
  const [visited, setVisited] = useState([start]);
  const [filter, setFilter] = useState("");
  const [file, anchor] = visited[visited.length - 1].split("#");
  const page = PAGES.find((each) => each.file === file) ?? PAGES[0];
  const follow = (address: string): void =>
    setVisited([...visited, address.startsWith("#") ? file + address : address]);
  const article = useRef<HTMLElement>(null);
  useEffect(() => {
    article.current?.scrollTo(0, 0);
    if (anchor) article.current?.querySelector(`[id="${anchor}"]`)?.scrollIntoView();
  }, [visited, anchor]);

  const isSearching = filter.trim() !== "";
  const entries = isSearching
    ? findSections(filter)
    : PAGES.map(({ file, title }) => ({ address: file, heading: title, page: undefined }));
  return (
    <Dialog title="Manual" className="manual" onClose={onClose}>
      <div className="manual-body">
        <div className="panel manual-side">
          <div className="toolbar">
            <IconButton
              icon={ArrowLeft}
              label="Back"
              disabled={visited.length < 2}
              onClick={() => setVisited(visited.slice(0, -1))}
            />
            <FilterBox label="Search the manual" value={filter} onChange={setFilter} />
          </div>
          <nav className="scroll" aria-label={isSearching ? "Sections found" : "Pages"}>
            {entries.map(({ address, heading, page: title }, index) => (
              <button
                key={index}
                type="button"
                className="menu-item"
                aria-current={address === (isSearching ? visited.at(-1) : file)}
                onClick={() => follow(address)}
              >
                <span className="clip">
                  {heading} {title !== heading && <span className="muted">{title}</span>}
                </span>
              </button>
            ))}
            {entries.length === 0 && <p className="muted">No section has all these words.</p>}
          </nav>
        </div>
        <article ref={article} className="manual-page" tabIndex={0} aria-label={page.title}>
          <Follow value={follow}>
            <Markdown options={OPTIONS}>{page.text}</Markdown>
          </Follow>
        </article>
      </div>
    </Dialog>
  );
}

/** A link to anything but the manual stays text, since the window goes nowhere else. */
function ManualLink({ href = "", children }: ComponentProps<"a">): ReactNode {
  const follow = use(Follow);
  const [file] = href.split("#");
  if (file !== "" && !PAGES.some((page) => page.file === file)) return children;
  return <Link onFollow={() => follow(href)}>{children}</Link>;
}
