import * as vscode from 'vscode';
import type { Choices } from '../../core/choices';
import type { Remedy } from '../../core/evaluation/results';
import { commandOffer, inform } from '../messages';
import type { MarkedDocument } from '../state/marked-document';
import type { Registry } from '../state/registry';
import type { TrainedDocument } from '../state/trained-document';
import { fillBlanks, goToLeastCertain, goToSuspect } from './labels';
import { exportModel, saveModel, writePredictions } from './outputs';
import type { Predicting } from './predicting';
import { openSample } from './samples';
import type { Training } from './training';

interface Actions {
  readonly training: Training;
  readonly predicting: Predicting;
  readonly showPanel: () => void;
}

/** Menus pass a file's URI first, and what follows it is their own; the palette passes nothing. */
function uriIn(argument: unknown): vscode.Uri | undefined {
  return argument instanceof vscode.Uri ? argument : undefined;
}

export function registerCommands(
  context: vscode.ExtensionContext,
  registry: Registry,
  { training, predicting, showPanel }: Actions,
): vscode.Disposable {
  /** Runs an action on the file that is named, or else on the one that the user means. */
  function on<Document>(find: (uri: vscode.Uri | undefined) => Document | undefined) {
    return <Rest extends unknown[]>(act: (document: Document, ...rest: Rest) => unknown) =>
      (uri: unknown, ...rest: Rest) => {
        const document = find(uriIn(uri));
        if (document) return act(document, ...rest);
        return inform(
          'Train on a table first.',
          commandOffer('Train SVM on this file', 'svmLens.train'),
          commandOffer('Open a sample', 'svmLens.openSample'),
        );
      };
  }
  const onTrained = on<TrainedDocument>((uri) => (uri ? registry.get(uri) : registry.active));
  const onMarked = on<MarkedDocument>((uri) =>
    uri ? registry.marked(uri) : (registry.inFront ?? registry.active),
  );
  // A file that is out of sight is never edited unless it is named.
  const onVisible = on<TrainedDocument>((uri = registry.inFront?.uri) => uri && registry.get(uri));

  const commands = {
    train: (uri: unknown, change?: Partial<Choices>) => training.train(uriIn(uri), change),
    forgetChoices: (uri: unknown) => training.trainAfresh(uriIn(uri)),
    chooseLabel: (uri: vscode.Uri) => training.chooseLabel(uri),
    chooseThreshold: (uri: vscode.Uri, choices: Choices) => training.chooseThreshold(uri, choices),
    reopenWithEncoding: (uri: vscode.Uri) => training.reopenWithEncoding(uri),
    openSample: (name?: string) => openSample(context, name),
    showPanel,
    retrain: onMarked((document) => document.retrain()),
    cancel: onMarked((document) => document.cancel()),
    clear: onMarked((document) => registry.remove(document)),
    findBestC: onTrained((document) => document.tune()),
    applyRemedy: onTrained((document, remedy: Remedy) => document.applyRemedy(remedy)),
    nextSuspect: onVisible((document) => goToSuspect(document, 1)),
    previousSuspect: onVisible((document) => goToSuspect(document, -1)),
    leastCertain: onVisible(goToLeastCertain),
    fillBlanks: onVisible((document) => fillBlanks(document, 'all')),
    fillSelectedBlanks: onVisible((document) => fillBlanks(document, 'selected')),
    predictFile: onTrained((document, target: unknown) =>
      predicting.predictAnotherFile(document, uriIn(target)),
    ),
    predictThisFile: (uri: unknown, model: unknown) =>
      predicting.predictThisFile(uriIn(uri), uriIn(model)),
    writePredictions: onMarked((document, to: unknown) => writePredictions(document, uriIn(to))),
    saveModel: onTrained((document, to: unknown) => saveModel(document, uriIn(to))),
    exportModel: onTrained(exportModel),
  };
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`svmLens.${name}`, run),
    ),
  );
}
