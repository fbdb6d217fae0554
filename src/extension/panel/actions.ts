import * as vscode from 'vscode';
import { remediesFor } from '../../core/evaluation/remedies';
import type { FromPanel } from '../../protocol/panel-messages';
import { saveImage } from '../commands/outputs';
import type { TrainedDocument } from '../state/trained-document';
import type { Feed } from './feed';

/** Does what a validated message asks. With no trained file there is no feed, and only commands. */
export function act(message: FromPanel, feed: Feed | undefined): void {
  if (message.type === 'command') {
    const args = feed && message.name !== 'openSample' ? [feed.document.uri] : [];
    return void vscode.commands.executeCommand(`svmLens.${message.name}`, ...args);
  }
  if (!feed) return;
  const { document } = feed;
  switch (message.type) {
    case 'ready':
      return;
    case 'change':
      return feed.change(message.change);
    case 'view':
      return feed.setView(message.view);
    case 'zoom':
      return feed.zoom(message.viewport);
    case 'describeRow':
      return feed.describeRow(message.row);
    case 'listCell':
      return feed.listCell(message.label, message.prediction);
    case 'revealRow':
      return document.revealRow(message.row);
    case 'tune':
    case 'tracePath':
    case 'cancel':
    case 'retrain':
      return document[message.type]();
    case 'revert':
      return revert(document);
    case 'remedy':
      return applyRemedy(document, message.title);
    case 'saveImage':
      return void saveImage(document, message.name, Buffer.from(message.png, 'base64'));
  }
}

/** Goes back to the choices of the fit on show. */
function revert(document: TrainedDocument): void {
  const { fit } = document.state;
  if (fit) document.retrain({ choices: { ...fit.choices } });
}

/** The panel names a remedy; what it changes is taken from the host's own state. */
function applyRemedy(document: TrainedDocument, title: string): void {
  const { problem, findings } = document.state;
  const offered = [
    ...(problem ? remediesFor(problem) : []),
    ...findings.map(({ remedy }) => remedy),
  ];
  const remedy = offered.find((each) => each?.title === title);
  if (remedy) document.applyRemedy(remedy);
}
