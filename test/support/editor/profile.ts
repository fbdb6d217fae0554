import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { VSIX } from '../paths';
import { findEditor, type Editor } from './find-editor';

const QUIET_SETTINGS = {
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'window.dialogStyle': 'custom',
  'workbench.editorLargeFileConfirmation': 1024,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

/** A scratch editor profile with the packaged extension in it, and a workspace folder. */
export class Profile {
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'svm-lens-')));
  readonly workspace = path.join(this.root, 'workspace');
  private readonly userData = path.join(this.root, 'data');
  private readonly extensions = path.join(this.root, 'extensions');

  private constructor(readonly editor: Editor) {}

  static async create(settings = {}) {
    if (!fs.existsSync(VSIX)) throw new Error(`${VSIX} is missing. Run: npm run package`);
    const profile = new Profile(await findEditor());
    fs.mkdirSync(profile.workspace);
    fs.mkdirSync(path.join(profile.userData, 'User'), { recursive: true });
    profile.configure({ ...QUIET_SETTINGS, ...settings });
    const installer = profile.spawn(['--install-extension', VSIX]);
    const output = Promise.all([text(installer.stdout), text(installer.stderr)]);
    const [status] = await once(installer, 'close');
    if (status !== 0) {
      profile.remove();
      throw new Error(`The extension did not install:\n${(await output).join('\n')}`);
    }
    return profile;
  }

  get args() {
    return ['--user-data-dir', this.userData, '--extensions-dir', this.extensions];
  }

  /** Without the variables by which a terminal inside VS Code would reach that other window. */
  get env() {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(VSCODE_|ELECTRON_|CODE_SERVER_|(HASHED_)?PASSWORD$|PORT$)/.test(name),
    );
    const server = {
      EXTENSIONS_GALLERY: '{}',
      XDG_CONFIG_HOME: path.join(this.root, 'config'),
      XDG_DATA_HOME: path.join(this.root, 'share'),
    };
    return { ...Object.fromEntries(inherited), ...(this.editor.kind === 'server' && server) };
  }

  get installedExtension() {
    const name = fs.readdirSync(this.extensions).find((entry) => entry.includes('svm-lens'));
    return path.join(this.extensions, name);
  }

  /** Changes user settings. A running window picks them up. */
  configure(settings: object) {
    const file = path.join(this.userData, 'User', 'settings.json');
    const earlier = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
    fs.writeFileSync(file, JSON.stringify({ ...earlier, ...settings }));
  }

  /** Runs the editor's command line on this profile. */
  spawn(args: string[], env = {}) {
    const [program, ...rest] = [...this.editor.command, ...this.args, ...args];
    const options = { env: { ...this.env, ...env } };
    if (!program.endsWith('.cmd')) return spawn(program, rest, options);
    // Windows starts a batch file only through its shell.
    const line = [program, ...rest].map((word) => `"${word}"`).join(' ');
    return spawn(line, { ...options, shell: true });
  }

  remove() {
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 10 });
  }
}
