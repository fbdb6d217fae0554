import type { Command } from 'commander';
import { InvalidArgumentError, Option } from 'commander';
import type { Choices } from '../core/choices';
import { DEFAULT_CHOICES } from '../core/choices';
import { parseChoices } from '../core/choices-schema';
import type { Remedy } from '../core/evaluation/results';

/** Most flags have the name of their choice. */
export interface ChoiceFlags extends Partial<Choices> {
  readonly sigma?: number;
  readonly sample?: number;
  readonly type?: Choices['columnKinds'];
  readonly encoding?: string;
}

export interface OutputFlags {
  readonly output?: string;
  readonly force?: boolean;
  readonly json?: boolean;
  readonly rows?: boolean;
}

const DELIMITER_NAMES = new Map([
  ['tab', '\t'],
  ['\\t', '\t'],
  ['space', ' '],
]);

function number(text: string): number {
  if (text.trim() !== '' && !Number.isNaN(Number(text))) return Number(text);
  throw new InvalidArgumentError('It must be a number.');
}

function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((name) => name.trim())].filter((name) => name !== '');
}

function columnKind(text: string, earlier: unknown[] = []): unknown[] {
  const parts = /^(.+)=(number|date|category|text)$/s.exec(text);
  if (parts) return [...earlier, { name: parts[1], kind: parts[2] }];
  throw new InvalidArgumentError('It must be NAME=number, =date, =category or =text.');
}

export function addTaskFlags(command: Command): void {
  command
    .optionsGroup('What to learn (a column is a name or a 1-based number):')
    .option('--label <column>', 'the column to predict (default: a guess)')
    .option('--positive <value>', 'the value that is class 1')
    .option('--threshold <n>', 'split a numeric label: class 1 is at or above it', number)
    .option('--exclude <columns>', 'leave these out, as in A,B', list)
    .option('--include <columns>', 'use these, although they would be left out', list)
    .option(
      '--type <name=type>',
      'read a column, by name only, as number, date, category or text',
      columnKind,
    );
}

export function addModelFlags(command: Command): void {
  command
    .optionsGroup('The model:')
    .option('-C <n>', 'the cost of a margin violation (default: 1)', number)
    .addOption(
      new Option('--kernel <name>', 'linear by default').choices(['linear', 'rbf', 'poly']),
    )
    .option('--gamma <g>', 'γ of the kernel (default: 1 / (features × variance))', number)
    .addOption(
      new Option('--sigma <s>', 'width of the Gaussian kernel: γ = 1 / (2σ²)')
        .argParser(number)
        .conflicts('gamma'),
    )
    .option('--degree <n>', 'of the polynomial kernel (default: 3)', number)
    .addOption(new Option('--loss <name>', 'hinge by default').choices(['hinge', 'logistic']))
    .option('--balanced', 'weigh the classes equally')
    .option('--no-scale', "keep numeric columns in the file's units")
    .option('--sample <rows>', 'fit a kernel on a sample of this many rows', number)
    .option('--folds <k>', 'for cross-validation; 0 skips it (default: 5)', number)
    .option('--seed <n>', 'for the folds and the sample (default: 0)', number)
    .option('--tune', 'find the best C, and γ unless it is given');
}

export function addReadingFlags(command: Command): void {
  command
    .optionsGroup('Reading (each is a guess by default):')
    .option('--delimiter <x>', 'one character, tab or space', (x) => DELIMITER_NAMES.get(x) ?? x)
    .option('--header', 'the table has a header')
    .option('--no-header', 'it has none')
    .option('--encoding <name>', 'such as utf-8, utf-16le or windows-1252');
}

export function addOutputFlags(command: Command): void {
  command
    .optionsGroup('Output:')
    .option('--json', 'print one JSON object')
    .option('--rows', "print every row's prediction and score")
    .option('--output <file>', 'write the table with prediction and score columns')
    .option('--force', 'replace output files that exist');
}

/** Flags that contradict each other, or are out of range, end the command as wrong usage. */
export function choicesOf(flags: ChoiceFlags, command: Command): Choices {
  const { sigma, degree, sample } = flags;
  const gamma = sigma === undefined ? flags.gamma : 1 / (2 * sigma ** 2);
  const implied = degree !== undefined ? 'poly' : gamma !== undefined ? 'rbf' : 'linear';
  const kernel = flags.kernel ?? implied;
  const conflicts: [boolean, string][] = [
    [sigma !== undefined && !(sigma > 0 && sigma < Infinity), '--sigma must be a positive number.'],
    [sigma !== undefined && kernel !== 'rbf', '--sigma needs --kernel rbf.'],
    [degree !== undefined && kernel !== 'poly', '--degree needs --kernel poly.'],
    [gamma !== undefined && kernel === 'linear', '--gamma needs --kernel rbf or poly.'],
    [sample !== undefined && kernel === 'linear', '--sample needs --kernel rbf or poly.'],
    [flags.loss === 'logistic' && kernel !== 'linear', '--loss logistic needs --kernel linear.'],
  ];
  for (const [conflict, message] of conflicts) if (conflict) command.error(`error: ${message}`);
  const renamed = { kernel, gamma, sampleRows: sample, columnKinds: flags.type };
  const choices = parseChoices({ ...DEFAULT_CHOICES, ...flags, ...renamed });
  return choices.ok ? choices.value : command.error(`error: ${choices.problem.message}`);
}

/** The flags that apply a remedy. */
export function flagsOf({ change, tune }: Remedy): string {
  const word = (value: string | number) =>
    /^[\p{L}\p{N}_.,+=-]+$/u.test(`${value}`) ? value : `'${`${value}`.replaceAll("'", "'\\''")}'`;
  const valued = {
    '--label': change.label,
    '--threshold': change.threshold,
    '--include': change.include?.join(),
    '--exclude': change.exclude?.join(),
    '--delimiter': change.delimiter,
    '--kernel': change.kernel,
    '-C': change.kernel ? undefined : change.C,
    '--sample': change.sampleRows,
  };
  return [
    ...Object.entries(valued).map(([flag, value]) =>
      value === undefined || value === '' ? '' : `${flag} ${word(value)}`,
    ),
    ...(change.columnKinds ?? []).map(({ name, kind }) => `--type ${word(`${name}=${kind}`)}`),
    change.header === undefined ? '' : change.header ? '--header' : '--no-header',
    change.balanced ? '--balanced' : '',
    change.scale ? 'without --no-scale' : '',
    tune ? '--tune' : '',
  ]
    .filter((flag) => flag !== '')
    .join(' ');
}
