import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Profile } from '../support/editor/profile';

/** Takes the place of the entry point, in the extension host, and runs the shipped one. */
const wrapper = (log: string) => `
const { openSync, writeSync } = require('node:fs');
const log = openSync(${JSON.stringify(log)}, 'a');
const note = (entry) => writeSync(log, JSON.stringify(entry) + '\\n');
exports.activate = (context) => {
  const started = performance.now();
  require('./shipped.js').activate(context);
  note({ activationMs: performance.now() - started });
  let last = performance.now();
  let stallMs = 0;
  setInterval(() => {
    stallMs = Math.max(stallMs, -last + (last = performance.now()));
  }, 2);
  setInterval(() => {
    note({ stallMs, megabytes: process.memoryUsage.rss() / 1e6 });
    stallMs = 0;
  }, 50);
};`;

/** Watches the extension host from inside. Put it in before the extension is first used. */
export class HostProbe {
  private readonly log: string;
  private seen = 0;

  constructor(profile: Profile) {
    this.log = path.join(profile.root, 'probe.jsonl');
    const entry = path.join(profile.installedExtension, 'dist', 'extension.js');
    renameSync(entry, path.join(path.dirname(entry), 'shipped.js'));
    writeFileSync(entry, wrapper(this.log));
  }

  get activationMs() {
    return this.entries()[0].activationMs;
  }

  get megabytes() {
    return this.entries().at(-1).megabytes;
  }

  /** The longest stall and the most memory since this was last called. */
  worst() {
    const recent = this.entries().slice(this.seen);
    this.seen += recent.length;
    const most = (name) => Math.max(...recent.map((entry) => entry[name] ?? 0));
    return { stallMs: most('stallMs'), megabytes: most('megabytes') };
  }

  private entries() {
    const lines = readFileSync(this.log, 'utf8').split('\n').slice(0, -1);
    return lines.map((line) => JSON.parse(line));
  }
}
