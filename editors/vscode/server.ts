// The extension has the server but no window, so it opens that of an installed tdscope.
import { serveEditor } from "../../electron/launcher/serve-editor.ts";

void serveEditor({}, ["tdscope"]);
