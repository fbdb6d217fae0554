import * as v from 'valibot';
import * as vscode from 'vscode';
import type { Choices } from '../../core/choices';
import { choicesSchema } from '../../core/choices-schema';

const KEY = 'choices';
const VERSION = 1;
const MOST_FILES = 200;

/** The files are in the order of their last use. */
const storedSchema = v.object({
  version: v.literal(VERSION),
  files: v.array(v.object({ uri: v.string(), choices: choicesSchema })),
});

/** Each file's choices, across windows and restarts. Stored data of another format is ignored. */
export class RememberedChoices {
  constructor(private readonly storage: vscode.Memento) {}

  get(uri: vscode.Uri): Choices | undefined {
    return this.files().find((file) => file.uri === uri.toString())?.choices;
  }

  /** `undefined` forgets the file. */
  set(uri: vscode.Uri, choices: Choices | undefined): void {
    // The next untitled document takes the same name.
    if (uri.scheme === 'untitled') return;
    const files = this.files().filter((file) => file.uri !== uri.toString());
    if (choices) files.push({ uri: uri.toString(), choices });
    void this.storage.update(KEY, { version: VERSION, files: files.slice(-MOST_FILES) });
  }

  rename(renamed: (uri: vscode.Uri) => vscode.Uri | undefined): void {
    for (const { uri, choices } of this.files()) {
      const from = vscode.Uri.parse(uri);
      const to = renamed(from);
      if (!to) continue;
      this.set(from, undefined);
      this.set(to, choices);
    }
  }

  private files(): { uri: string; choices: Choices }[] {
    const stored = v.safeParse(storedSchema, this.storage.get(KEY));
    return stored.success ? stored.output.files : [];
  }
}
