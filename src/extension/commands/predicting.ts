import * as vscode from 'vscode';
import { counted, percent } from '../../core/wording';
import type { WorkerSupply } from '../../engine/worker-supply';
import { attempt, commandOffer, inform, valueOrComplain } from '../messages';
import { withoutIcons } from '../plain-text';
import type { ChosenModel } from '../state/predicted-document';
import { PredictedDocument } from '../state/predicted-document';
import type { Registry } from '../state/registry';
import { TrainedDocument } from '../state/trained-document';
import { fileName, sameUri, showFile, uriInFront } from '../tabs';
import { folderOf, MODEL_FILTER } from './outputs';
import { explainMissingMarks } from './training';

/** A trained file, or a saved model's file. */
type ModelSource = TrainedDocument | vscode.Uri;

const MOST_LISTED_MODELS = 20;

/** Marks a file's rows with a model that was trained elsewhere. */
export class Predicting {
  constructor(
    private readonly registry: Registry,
    private readonly workers: WorkerSupply,
  ) {}

  async predictAnotherFile(trained: TrainedDocument, target?: vscode.Uri): Promise<void> {
    target ??= await pickFile({ title: 'Predict another file', defaultUri: folderOf(trained.uri) });
    if (target) await this.predict(target, trained);
  }

  async predictThisFile(target = uriInFront(), model?: ModelSource): Promise<void> {
    if (!target) return;
    model ??= await this.pickModel(target);
    if (model) await this.predict(target, model);
  }

  private async predict(target: vscode.Uri, source: ModelSource): Promise<void> {
    if (source instanceof TrainedDocument && sameUri(source.uri, target)) {
      return inform(`The model was trained on ${source.name}, so its rows are marked already.`);
    }
    const model = await readModel(source);
    if (!model) return;
    await showFile(target);
    const document = new PredictedDocument(target, this.workers, model);
    this.registry.add(document);
    const report = (await document.upToDate()) && document.state.report;
    if (!report) return;

    const { rowCount, labelledRowCount, accuracy, notices } = report;
    const score =
      accuracy === undefined
        ? ''
        : ` ${percent(accuracy)} of the ${counted(labelledRowCount, 'label')} agree.`;
    inform(
      `Predicted ${counted(rowCount, 'row')} with the model of ${model.name}.${score}`,
      commandOffer('Write predictions…', 'svmLens.writePredictions', target),
      ...(notices.length > 0
        ? [
            commandOffer(
              `Show ${counted(notices.length, 'note')}`,
              'workbench.panel.markers.view.focus',
            ),
          ]
        : []),
    );
    if (document.state.fromDisk) explainMissingMarks(target);
  }

  private async pickModel(target: vscode.Uri): Promise<ModelSource | undefined> {
    const browse = () =>
      pickFile({ title: 'Choose a model', defaultUri: folderOf(target), filters: MODEL_FILTER });
    const trained = this.registry.trained.filter(({ uri }) => !sameUri(uri, target)).reverse();
    const saved = await vscode.workspace.findFiles('**/*.svm.json', undefined, MOST_LISTED_MODELS);
    const items: (vscode.QuickPickItem & { source?: ModelSource })[] = [
      ...trained.map((source) => ({
        source,
        label: `$(graph-scatter) ${withoutIcons(source.name)}`,
        description: 'the current model',
      })),
      ...saved.map((source) => ({
        source,
        label: `$(json) ${withoutIcons(vscode.workspace.asRelativePath(source))}`,
        description: 'saved',
      })),
      { label: '$(folder-opened) Browse for a saved model…' },
    ];
    const picked = await vscode.window.showQuickPick(items, {
      title: `Predict ${fileName(target)} with which model?`,
    });
    return picked && (picked.source ?? browse());
  }
}

async function pickFile(options: vscode.OpenDialogOptions): Promise<vscode.Uri | undefined> {
  return (await vscode.window.showOpenDialog({ ...options, openLabel: 'Predict' }))?.[0];
}

async function readModel(source: ModelSource): Promise<ChosenModel | undefined> {
  const isTrained = source instanceof TrainedDocument;
  if (isTrained && !(await source.upToDate())) return undefined;
  const name = isTrained ? source.name : fileName(source);
  const savedText = valueOrComplain(
    isTrained
      ? await source.session.saveModel()
      : await attempt(`read ${name}`, async () =>
          vscode.workspace.decode(await vscode.workspace.fs.readFile(source), { encoding: 'utf8' }),
        ),
  );
  return savedText === undefined ? undefined : { name, savedText };
}
