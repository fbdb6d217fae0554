import * as vscode from 'vscode';
import { classColourId } from './class-marks';

/** What stands before one line. Lines that are no row get one too, to keep the columns aligned. */
export interface Badge {
  readonly kind: 'plain' | 'wrong' | 'unlabelled' | 'heading' | 'spacer';
  readonly text: string;
  readonly classIndex?: number;
  readonly stale?: boolean;
  /** In characters; the same on every line of a file. */
  readonly width: number;
}

/** One decoration type for each distinct badge: VS Code paints these far faster than per-range options. */
export class Badges {
  private readonly types = new Map<string, vscode.TextEditorDecorationType>();
  private readonly shown = new WeakMap<vscode.TextEditor, vscode.TextEditorDecorationType[]>();

  /** Replaces the editor's badges. Lines are 0-based. */
  show(editor: vscode.TextEditor, badges: Iterable<readonly [line: number, Badge]>): void {
    const ranges = new Map<vscode.TextEditorDecorationType, vscode.Range[]>();
    for (const [line, badge] of badges) {
      const type = this.typeOf(badge);
      if (!ranges.has(type)) ranges.set(type, []);
      ranges.get(type)?.push(new vscode.Range(line, 0, line, 0));
    }
    for (const type of this.shown.get(editor) ?? []) {
      if (!ranges.has(type)) editor.setDecorations(type, []);
    }
    for (const [type, lines] of ranges) editor.setDecorations(type, lines);
    this.shown.set(editor, [...ranges.keys()]);
  }

  dispose(): void {
    for (const type of this.types.values()) type.dispose();
  }

  private typeOf(badge: Badge): vscode.TextEditorDecorationType {
    const key = JSON.stringify(badge);
    const type =
      this.types.get(key) ??
      vscode.window.createTextEditorDecorationType({
        before: appearance(badge),
        rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
      });
    this.types.set(key, type);
    return type;
  }
}

function appearance(badge: Badge): vscode.ThemableDecorationAttachmentRenderOptions {
  const { kind, text, classIndex, stale, width } = badge;
  const quiet = stale ? 'svmLens.stale' : 'descriptionForeground';
  const color = new vscode.ThemeColor(
    stale || classIndex === undefined ? quiet : classColourId(classIndex),
  );
  const outline = {
    wrong: { borderColor: stale ? color : new vscode.ThemeColor('svmLens.mismatch') },
    unlabelled: { borderColor: color },
  };
  return {
    // An empty text would paint nothing, and so take no room.
    contentText: kind === 'wrong' ? `${text}✗` : text || '\u00a0',
    color,
    fontWeight: stale || kind === 'heading' ? 'normal' : 'bold',
    fontStyle: stale ? 'italic' : 'normal',
    width: `${width + 1.8}ch`,
    margin: '0 1ch 0 0',
    // The API has no field for alignment or corners, but takes CSS here.
    border: `1px ${kind === 'unlabelled' ? 'dashed' : 'solid'} transparent; border-radius: 3px; box-sizing: border-box; padding-left: 0.3ch; line-height: 1.1`,
    ...((kind === 'wrong' || kind === 'unlabelled') && outline[kind]),
  };
}
