import { join } from 'node:path';
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { SQL_DIALECTS } from '../core/export/sql';
import { Session } from '../engine/session';
import { WorkerSupply } from '../engine/worker-supply';
import { exportCommand, predictCommand } from './apply';
import { addModelFlags, addOutputFlags, addReadingFlags, addTaskFlags, choicesOf } from './flags';
import { Refused, Terminal } from './terminal';
import type { TrainFlags } from './train';
import { trainCommand } from './train';

const EXIT = { refused: 1, usage: 2, interrupted: 130 };

const session = new Session(new WorkerSupply(join(__dirname, 'worker.js')));
const terminal = new Terminal();

const program = new Command('svm-lens')
  .description('Train a support vector machine on a table, and use it.')
  .version(version)
  .exitOverride();

const train = program
  .command('train')
  .description('train on a table and report how well the model does')
  .argument('<file>', 'a CSV file, or any other delimited table')
  .action((file: string, flags: TrainFlags, command: Command) =>
    trainCommand(session, terminal, file, choicesOf(flags, command), flags),
  );
[addTaskFlags, addModelFlags, addReadingFlags, addOutputFlags].forEach((add) => add(train));
train
  .option('--model <file>', 'save the model, usually as NAME.svm.json')
  .option('--timings', 'report the time of each step');

const predict = program
  .command('predict')
  .description('predict the rows of a table with a saved model')
  .argument('<model>', 'a file saved by train --model')
  .argument('<file>', 'a table with the same columns')
  .action((model: string, file: string, flags: TrainFlags, command: Command) =>
    predictCommand(session, terminal, model, file, choicesOf(flags, command), flags),
  );
[addReadingFlags, addOutputFlags].forEach((add) => add(predict));

program
  .command('export')
  .description('print a saved model as a scikit-learn script or an SQL query')
  .argument('<model>', 'a file saved by train --model')
  .addOption(new Option('--format <name>').choices(['python', 'sql']).makeOptionMandatory())
  .addOption(new Option('--dialect <name>', 'of the SQL').choices(SQL_DIALECTS).default('standard'))
  .action((model: string, flags: Parameters<typeof exportCommand>[3]) =>
    exportCommand(session, terminal, model, flags),
  );

program
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.usage;
    else if (!(error instanceof Refused)) throw error;
    else if (error.problem.code === 'cancelled') process.exitCode = EXIT.interrupted;
    else {
      terminal.refuse(error.problem);
      process.exitCode = EXIT.refused;
    }
  })
  .finally(() => session.dispose());
