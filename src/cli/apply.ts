import { readFile, stat } from 'node:fs/promises';
import type { ReadingChoices } from '../core/choices';
import { checkFileSize } from '../core/table/limits';
import { fileProblem } from '../engine/file-problem';
import type { Session } from '../engine/session';
import type { ExportRequest } from '../protocol/jobs';
import { destinationsOf } from './destination';
import type { ChoiceFlags, OutputFlags } from './flags';
import { jsonOutput, predictionJson } from './json';
import type { Terminal } from './terminal';
import { must, Refused } from './terminal';
import { predictionText, textOutput } from './text';

export async function predictCommand(
  session: Session,
  terminal: Terminal,
  modelFile: string,
  file: string,
  { delimiter, header }: ReadingChoices,
  flags: ChoiceFlags & OutputFlags,
): Promise<void> {
  const [output] = await destinationsOf([flags.output], flags, [modelFile, file]);
  const model = await readModel(modelFile);
  const source = { path: file, encoding: flags.encoding };
  const report = must(
    await terminal.step((run) => session.predict(source, model, run, { delimiter, header })),
  );
  if (output) must(await terminal.step((run) => session.writePredictions(output, run)));
  const rows = flags.rows ? report : undefined;
  await terminal.print(
    flags.json
      ? jsonOutput(predictionJson(report), rows)
      : textOutput(predictionText(report), [output], rows),
  );
}

export async function exportCommand(
  session: Session,
  terminal: Terminal,
  modelFile: string,
  flags: Pick<ExportRequest, 'format' | 'dialect'>,
): Promise<void> {
  const savedModel = await readModel(modelFile);
  await terminal.print([must(await session.exportModel({ ...flags, savedModel }))]);
}

async function readModel(path: string): Promise<string> {
  let refusal;
  try {
    refusal = checkFileSize((await stat(path)).size);
    if (!refusal) return await readFile(path, 'utf8');
  } catch (error) {
    refusal = fileProblem('read', path, error);
  }
  throw new Refused(refusal.problem);
}
