import * as vscode from 'vscode';
import { counted, percent } from '../../core/wording';
import { withoutIcons } from '../plain-text';
import type { MarkedDocument } from '../state/marked-document';
import { PredictedDocument } from '../state/predicted-document';
import type { Registry } from '../state/registry';
import { TrainedDocument } from '../state/trained-document';
import { onChangeBetweenMoves } from './between-moves';
import { describeProgress, isBusy } from './progress';

export function registerStatusBar(registry: Registry): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left);
  item.name = 'SVM Lens';

  function refresh() {
    const document = registry.inFront ?? registry.active;
    if (!document) return item.hide();
    const { phase, problem } = document.state;
    const needsRun = phase !== 'working' && phase !== 'current';
    const [title, command] = needsRun
      ? ['run again', 'svmLens.retrain']
      : document instanceof TrainedDocument
        ? ['show the panel', 'svmLens.showPanel']
        : ['write the predictions', 'svmLens.writePredictions'];
    // Beside another file, a bare score would be taken for that file's.
    const whose = registry.inFront ? '' : ` (${withoutIcons(document.name)})`;
    item.text = summarise(document) + whose;
    item.tooltip = `${document.name}: ${problem ? `${problem.message} Click` : 'click'} to ${title}.`;
    item.command = { title, command, arguments: [document.uri] };
    item.backgroundColor = needsRun
      ? new vscode.ThemeColor('statusBarItem.warningBackground')
      : undefined;
    item.show();
  }

  return vscode.Disposable.from(
    item,
    onChangeBetweenMoves(registry, refresh),
    vscode.window.onDidChangeActiveTextEditor(refresh),
  );
}

function summarise(document: MarkedDocument): string {
  const { phase, progress } = document.state;
  if (document.isBrieflyWorking) return '$(sync) SVM: working';
  if (isBusy(document)) return `$(sync~spin) SVM: ${describeProgress(progress)}`;
  if (phase === 'failed') return '$(error) SVM: failed';
  if (phase === 'cancelled') return '$(refresh) SVM: cancelled';
  if (phase === 'stale') return '$(refresh) SVM: out of date';
  return `$(graph-scatter) SVM: ${score(document)}`;
}

function score(document: MarkedDocument): string {
  if (document instanceof TrainedDocument) {
    const { validation, fit } = document.state;
    if (validation) return `${percent(validation.accuracy)} held out`;
    if (fit) return `${percent(fit.summary.trainingAccuracy)} training accuracy`;
  }
  const report = document instanceof PredictedDocument ? document.state.report : undefined;
  const correct = report?.accuracy === undefined ? '' : `, ${percent(report.accuracy)} correct`;
  return `${counted(report?.rowCount ?? 0, 'row')} predicted${correct}`;
}
