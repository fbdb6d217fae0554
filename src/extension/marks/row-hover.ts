import * as vscode from 'vscode';
import { percent } from '../../core/wording';
import type { RowExplanation } from '../../protocol/results';
import { signed } from '../messages';
import { escapeMarkdown as text } from '../plain-text';
import type { MarkedRows } from '../state/document-state';
import type { MarkedDocument } from '../state/marked-document';
import type { Registry } from '../state/registry';
import { TrainedDocument } from '../state/trained-document';
import { classMarks } from './class-marks';

export function registerRowHover(registry: Registry): vscode.Disposable {
  return vscode.languages.registerHoverProvider('*', {
    async provideHover({ uri }, { line }) {
      const document = registry.marked(uri);
      const paragraphs = document && (await describeLine(document, line + 1));
      if (!paragraphs) return undefined;
      const wholeLine = new vscode.Range(line, 0, line, Number.MAX_SAFE_INTEGER);
      return new vscode.Hover(new vscode.MarkdownString(paragraphs.join('\n\n')), wholeLine);
    },
  });
}

async function describeLine(document: MarkedDocument, line: number): Promise<string[] | undefined> {
  const { rows } = document;
  const row = document.rowAt(line);
  if (!rows) return undefined;
  if (row === undefined) {
    const isHeader = rows.dialect.headerLine === (document.shifts.original(line) ?? 0);
    return isHeader ? legend(rows) : undefined;
  }
  if (document.state.phase !== 'current') {
    return [`**Out of date.** ${verdict(rows, row)}`, `Score θᵀx = ${score(rows, row)}`];
  }

  const explained = await document.session.explain(row);
  if (document.rows?.predictions !== rows.predictions) return describeLine(document, line);
  const explanation = explained.ok ? explained.value : { pushes: [], unseenValues: [] };
  return [
    verdict(rows, row),
    figures(document, rows, row, explanation).join(' · '),
    ...reasons(rows, row, explanation),
  ];
}

function legend({ label }: MarkedRows): string[] {
  const marks = classMarks(label.classes);
  return [
    `**ŷ** is the predicted **${text(label.name)}**`,
    label.classes.map((name, k) => `**${text(marks[k])}** = ${text(name)}`).join(' · '),
    '✗ differs from the label of its row. A dashed mark is on a row without a label.',
  ];
}

function verdict({ label, rowClasses, predictions }: MarkedRows, row: number): string {
  const [predicted, actual] = [predictions.classes[row], rowClasses[row]];
  const name = label.classes[predicted];
  const number = label.classes.length === 2 && name !== `${predicted}` ? ` (${predicted})` : '';
  const opening = `Predicted ${text(label.name)}: **${text(name)}**${number}`;
  if (actual < 0) return `${opening}. The row has no label.`;
  if (actual === predicted) return `${opening}, as labelled.`;
  return `${opening}, but labelled **${text(label.classes[actual])}**.`;
}

function score({ predictions }: MarkedRows, row: number): string {
  return signed(predictions.scores[row]);
}

function figures(
  document: MarkedDocument,
  rows: MarkedRows,
  row: number,
  { cost, probability }: RowExplanation,
): string[] {
  const { classes } = rows.label;
  const scoreName = classes.length === 2 ? 'Score θᵀx' : 'Smallest margin';
  const parts = [`${scoreName} = ${score(rows, row)}`];
  if (probability !== undefined) parts.push(`P(${text(classes[1])}) = ${percent(probability)}`);
  if (cost !== undefined) parts.push(`cost ${signed(cost).slice(1)}`);
  const fit = document instanceof TrainedDocument ? document.state.fit : undefined;
  const isLogistic = fit?.choices.loss === 'logistic' && fit.choices.kernel === 'linear';
  if (fit && !isLogistic && rows.rowClasses[row] >= 0) {
    parts.push(fit.supportVectors[row] ? '**support vector**' : 'not a support vector');
  }
  return parts;
}

function reasons(rows: MarkedRows, row: number, explanation: RowExplanation): string[] {
  const { classes } = rows.label;
  const predicted = text(classes[rows.predictions.classes[row]]);
  const [up, down] =
    classes.length === 2
      ? [`Towards ${text(classes[1])}`, `Towards ${text(classes[0])}`]
      : [`Towards ${predicted}`, `Away from ${predicted}`];
  const pushes = (heading: string, sign: number) => {
    const features = explanation.pushes
      .filter(({ amount }) => Math.sign(amount) === sign)
      .map(({ feature, amount }) => `${text(feature)} (${signed(amount)})`);
    return features.length > 0 ? [`${heading}: ${features.join(', ')}`] : [];
  };
  return [
    ...pushes(up, 1),
    ...pushes(down, -1),
    ...explanation.unseenValues.map(
      ({ column, value }) => `${text(column)} “${text(value)}” was not seen in training.`,
    ),
  ];
}
