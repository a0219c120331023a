import { spawn } from "node:child_process";
import { once } from "node:events";

export interface EditorPlace {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export function defaultEditorCommand(): string {
  // Windows has `code` only as a batch file, which needs a shell, and a Mac's apps do not get the user's PATH.
  const programs: Partial<Record<string, string>> = {
    win32: `"${process.env.LOCALAPPDATA}\\Programs\\Microsoft VS Code\\Code.exe"`,
    darwin: '"/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code"',
  };
  return `${programs[process.platform] ?? "code"} --goto {file}:{line}:{column}`;
}

/**
 * Splits at spaces outside quotes, and only then fills in the place, so that nothing in a file's name can add or
 * split an argument. A backslash is an ordinary character, as Windows paths need.
 */
export function editorArguments(command: string, place: EditorPlace): string[] {
  const quoted = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(command.replace(quoted, ""))) throw new Error("it has an unclosed quote");
  const words = (command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) => word.replace(quoted, "$1$2"));
  if (!words[0]) throw new Error("it is empty");
  if (!command.includes("{file}")) words.push("{file}");
  const [program, ...args] = words;
  const fill = (word: string): string =>
    word.replace(/\{(file|line|column)\}/g, (_, key: keyof EditorPlace) => String(place[key]));
  return [program, ...args.map(fill)];
}

export async function openInEditor(command: string, place: EditorPlace): Promise<void> {
  try {
    const [program, ...args] = editorArguments(command, place);
    const editor = spawn(program, args, { detached: true, stdio: "ignore", shell: false });
    editor.unref();
    await once(editor, "spawn");
  } catch (error) {
    const { code, path, message } = error as NodeJS.ErrnoException;
    const reason = code === "ENOENT" ? `there is no program '${path}'` : message;
    throw new Error(`The editor command failed: ${reason}. You can change it in Preferences.`, { cause: error });
  }
}
