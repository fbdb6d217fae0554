import { sum } from '../core/evaluation/quality';
import type { Notice } from '../core/outcome';
import { counted, formatCount, percent } from '../core/wording';
import type { Destination } from '../protocol/jobs';
import type { Hyperplane, PredictionReport } from '../protocol/results';
import type { Rows } from './rows';
import { formatRows } from './rows';
import { printable, withHint } from './terminal';
import type { TrainingResult } from './train';

/** Paragraphs of lines. Empty ones are dropped. */
type Report = readonly (readonly string[])[];

const MOST_LISTED = 10;
const MOST_TERMS = 5;

const rounded = (value: number, digits = 5) => String(Number(value.toPrecision(digits)));

export function trainingText(result: TrainingResult): Report {
  const { table, validation, timings } = result;
  const { label, columns, rowCount, labelledRowCount } = table;
  const features = columns.filter(({ role }) => role === 'feature');
  const classes = classesText(label.classes);
  const labelled = labelledRowCount < rowCount ? `, ${formatCount(labelledRowCount)} labelled` : '';
  const suspects = validation?.suspects.slice(0, MOST_LISTED).map((row) => table.lines[row]) ?? [];
  const times = Object.entries<number | undefined>({ ...timings }).filter(
    ([, ms]) => ms !== undefined,
  );
  return [
    [
      `Predicting "${label.name}" (${classes}) from ${counted(features.length, 'column')}, ` +
        `on ${counted(rowCount, 'row')}${labelled}.`,
    ],
    aligned(factsOf(result)),
    aligned(classTable(result), 'right'),
    listed(
      'Left out',
      columns.flatMap(({ name, role, reason }) =>
        role === 'excluded' ? `${name}: ${reason}` : [],
      ),
    ),
    suspects.length > 0 ? [`Lines whose labels fit worst: ${suspects.join(', ')}`] : [],
    warningsText(result.warnings),
    aligned(
      times.map(([step, ms]) => [step.replace('Ms', ''), `${ms!.toFixed(1)} ms`]),
      'right',
    ),
  ];
}

function classesText(classes: readonly string[]): string {
  if (classes.length > 2) return `${classes.length} classes`;
  return classes.join() === '0,1' ? '0 or 1' : `0 = ${classes[0]}, 1 = ${classes[1]}`;
}

function factsOf({ fit: { choices, summary }, validation, hyperplane, table }: TrainingResult) {
  const { C, gamma = 0, loss, penalty, objective, status, gap } = summary;
  const model = {
    linear: choices.loss === 'hinge' ? 'linear SVM' : 'logistic regression',
    rbf: `Gaussian kernel, γ = ${rounded(gamma)}`,
    poly: `polynomial kernel of degree ${choices.degree}, γ = ${rounded(gamma)}`,
  }[choices.kernel];
  const { sampleRows = Infinity } = choices;
  const settings = [
    `${model}, C = ${rounded(C)}`,
    choices.balanced && 'balanced classes',
    !choices.scale && 'unscaled',
    sampleRows < table.labelledRowCount && `on a sample of ${counted(sampleRows, 'row')}`,
    choices.loss === 'hinge' && counted(summary.supportVectorCount, 'support vector'),
  ];
  const terms = `${rounded(C)} × ${rounded(loss)} + ${rounded(penalty)} = ${rounded(objective)}`;
  const facts = [
    ['Training accuracy', percent(summary.trainingAccuracy)],
    ['Model', settings.filter(Boolean).join(', ')],
    ['Objective', `J = C·A + B = ${terms} (${status}, gap ${gap.toExponential(0)})`],
  ];
  if (validation) {
    const { accuracy, baseline, folds } = validation;
    const beside = `over ${folds} folds, against ${percent(baseline)} for the largest class alone`;
    facts.unshift(['Held-out accuracy', `${percent(accuracy)} ${beside}`]);
  }
  if (hyperplane && hyperplane.weights.length <= MOST_TERMS) {
    facts.push(['Score', equationText(hyperplane)]);
  }
  return facts;
}

function equationText({ bias, weights }: Hyperplane): string {
  const terms = weights.map(
    ([name, weight]) => ` ${weight < 0 ? '-' : '+'} ${rounded(Math.abs(weight))}·${name}`,
  );
  return `z = ${rounded(bias)}${terms.join('')}`;
}

function classTable({ table, validation }: TrainingResult): string[][] {
  if (!validation) return [];
  const { confusion, precision, recall } = validation;
  return [
    ['Held out', 'Rows', 'Precision', 'Recall'],
    ...table.label.classes.map((name, k) => [
      name,
      formatCount(sum(confusion[k])),
      precision[k] === null ? '-' : percent(precision[k]),
      percent(recall[k]),
    ]),
  ];
}

export function predictionText(report: PredictionReport): Report {
  const { label, rowCount, labelledRowCount, accuracy, predictions } = report;
  const counts = label.classes.map(() => 0);
  for (const k of predictions.classes) counts[k]++;
  const onLabelled = counted(labelledRowCount, 'labelled row');
  return [
    [`Predicted "${label.name}" for ${counted(rowCount, 'row')}.`],
    accuracy === undefined ? [] : [`Accuracy ${percent(accuracy)} on the ${onLabelled}.`],
    aligned(
      [['Prediction', 'Rows'], ...label.classes.map((name, k) => [name, formatCount(counts[k])])],
      'right',
    ),
    warningsText(report.notices),
  ];
}

/** Shows a few of each kind, so that many of one cannot hide another. */
function warningsText(warnings: readonly Notice[]): string[] {
  const seen = new Map<string, number>();
  const shown = warnings.filter(({ code }) => {
    seen.set(code, (seen.get(code) ?? 0) + 1);
    return seen.get(code)! <= 3;
  });
  return listed('Warnings', shown.map(withHint), shown.length, warnings.length);
}

function listed(title: string, items: string[], most = MOST_LISTED, total = items.length) {
  if (items.length === 0) return [];
  const more = total > most ? [`and ${formatCount(total - most)} more, which --json lists`] : [];
  return [`${title}:`, ...[...items.slice(0, most), ...more].map((item) => `  ${item}`)];
}

/** The first column is always aligned to the left. */
function aligned(rows: readonly string[][], others: 'left' | 'right' = 'left'): string[] {
  const widths = rows[0]?.map((_, j) => Math.max(...rows.map((row) => row[j].length)));
  const pad = (cell: string, j: number) =>
    j > 0 && others === 'right' ? cell.padStart(widths[j]) : cell.padEnd(widths[j]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

export function* textOutput(
  report: Report,
  written: readonly (Destination | undefined)[],
  rows?: Rows,
): Generator<string> {
  const files = written.flatMap((file) => (file ? `Wrote ${file.path}` : []));
  const paragraphs = [...report, files].filter((lines) => lines.length > 0);
  yield `${paragraphs.map((lines) => lines.map(printable).join('\n')).join('\n\n')}\n`;
  if (!rows) return;
  const names = rows.label.classes.map(printable);
  yield '\nline\tprediction\tscore\n';
  yield* formatRows(rows, '', (line, k, score) => `${line}\t${names[k]}\t${rounded(score)}\n`);
}
