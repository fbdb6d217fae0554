import iconv from 'iconv-lite';
import type { Applied } from '../core/model/model';
import { givesProbabilities, probabilityOfScore } from '../core/model/predict';
import type { AddedColumn } from '../core/table/append-columns';
import { appendColumns } from '../core/table/append-columns';
import type { Job } from './job';

/** The original records with a prediction and a score, in the original encoding. */
export function* predictedFile(
  { table, model, predictions }: Applied,
  text: string,
  encoding: string,
  job: Job,
): Generator<Uint8Array> {
  const { classes } = model.label;
  const names = classes.join();
  // A model from elsewhere can have class names that this file's code page lacks.
  const fits = iconv.decode(iconv.encode(names, encoding), encoding) === names;
  const encoder = iconv.getEncoder(fits ? encoding : 'utf8', { addBOM: false });
  const columns: AddedColumn[] = [
    { name: 'prediction', valueAt: (row) => classes[predictions.classes[row]] },
    { name: 'score', valueAt: (row) => predictions.scores[row] },
  ];
  if (givesProbabilities(model)) {
    const valueAt = (row: number) => probabilityOfScore(predictions.scores[row]);
    columns.push({ name: 'probability', valueAt });
  }
  let length = 0;
  for (const piece of appendColumns(text, table, columns)) {
    job.advance('writing', Math.min(1, length / text.length));
    length += piece.length;
    yield encoder.write(piece);
  }
  yield encoder.end() ?? new Uint8Array();
  job.commit();
}
