import type { Choices } from '../core/choices';
import type { Finding, Validation } from '../core/evaluation/results';
import type { Notice } from '../core/outcome';
import type { Session } from '../engine/session';
import { writeFile } from '../engine/write-file';
import type { Hyperplane, TableReport, Timings, Training } from '../protocol/results';
import { destinationsOf } from './destination';
import type { ChoiceFlags, OutputFlags } from './flags';
import { jsonOutput, trainingJson } from './json';
import type { Terminal } from './terminal';
import { must, Refused } from './terminal';
import { textOutput, trainingText } from './text';

export interface TrainFlags extends ChoiceFlags, OutputFlags {
  readonly tune?: boolean;
  readonly model?: string;
  readonly timings?: boolean;
}

export interface TrainingResult extends Omit<Training, 'timings'> {
  readonly hyperplane?: Hyperplane;
  readonly validation?: Validation;
  /** Held out, for two classes. */
  readonly auc?: number;
  readonly warnings: readonly Finding[];
  readonly timings?: Omit<Timings, 'tableMs'> & {
    readonly validateMs: number;
    readonly tuneMs?: number;
  };
}

const TUNED: Notice = {
  code: 'tuned',
  message: 'The settings were chosen for their held-out score, so it is slightly optimistic.',
};

export async function trainCommand(
  session: Session,
  terminal: Terminal,
  file: string,
  choices: Choices,
  flags: TrainFlags,
): Promise<void> {
  const [modelFile, output] = await destinationsOf([flags.model, flags.output], flags, [file]);
  const source = { path: file, encoding: flags.encoding };
  let training = must(await terminal.step((run) => session.train(source, choices, run)));
  checkTypedColumns(choices, training.table);
  const { readMs } = training.timings;
  const warnings = [...training.table.notices, ...labelDoubts(training.table)];

  const tuneFrom = performance.now();
  if (flags.tune) {
    const { C, gamma } = must(
      await terminal.step((run) => (choices.gamma ? session.path(run) : session.tune(run))),
    );
    training = must(await terminal.step((run) => session.refit({ ...choices, C, gamma }, run)));
    warnings.push(TUNED);
  }

  const validateFrom = performance.now();
  let validation: Validation | undefined;
  if (choices.folds > 0) {
    const outcome = await terminal.step((run) => session.validate(run));
    if (outcome.ok) validation = outcome.value;
    else if (outcome.problem.code === 'too-few-rows') warnings.push(outcome.problem);
    else throw new Refused(outcome.problem);
  }
  const timings = {
    readMs,
    fitMs: training.timings.fitMs,
    predictMs: training.timings.predictMs,
    validateMs: choices.folds > 0 ? performance.now() - validateFrom : 0,
    tuneMs: flags.tune ? validateFrom - tuneFrom : undefined,
  };
  const findings = must(await terminal.step((run) => session.findings(run)));

  if (modelFile) must(await writeFile(modelFile, must(await session.saveModel()), [file]));
  if (output) must(await terminal.step((run) => session.writePredictions(output, run)));
  const result: TrainingResult = {
    ...training,
    validation,
    auc: validation?.recall.length === 2 ? must(await session.roc([0, 1])).auc : undefined,
    hyperplane: must(await session.hyperplane()),
    warnings: [...warnings, ...(validation?.notices ?? []), ...findings],
    timings: flags.timings ? timings : undefined,
  };
  const rows = flags.rows ? { ...training.table, ...training.fit } : undefined;
  await terminal.print(
    flags.json
      ? jsonOutput(trainingJson(result), rows)
      : textOutput(trainingText(result), [modelFile, output], rows),
  );
}

/** The engine passes over a type for a column that has gone. On a command line that is a typo. */
function checkTypedColumns({ columnKinds = [] }: Choices, { columns }: TableReport): void {
  const unknown = columnKinds.find(({ name }) => !columns.some((column) => column.name === name));
  if (!unknown) return;
  const example = columns.at(Number(unknown.name) - 1) ?? columns[0];
  const message = `No column is named "${unknown.name}". --type takes a name, such as "${example.name}".`;
  throw new Refused({ code: 'unknown-column', message });
}

function labelDoubts({ label, otherLabels }: TableReport): Notice[] {
  if (otherLabels.length === 0) return [];
  const others = otherLabels.map((name) => `"${name}"`).join(', ');
  return [
    {
      code: 'label-guessed',
      column: label.index + 1,
      message: `"${label.name}" was taken as the label. Choose another with --label: ${others}.`,
    },
  ];
}
