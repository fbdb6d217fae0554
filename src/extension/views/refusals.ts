import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { DEFAULT_CHOICES } from '../../core/choices';
import { remediesFor } from '../../core/evaluation/remedies';
import type { Notice } from '../../core/outcome';
import type { Offer } from '../messages';
import { commandOffer, complain } from '../messages';
import type { MarkedDocument } from '../state/marked-document';
import type { Registry } from '../state/registry';
import { TrainedDocument } from '../state/trained-document';
import { showFile } from '../tabs';

/** One message for each refusal, with the ways out. A file that never had a result is left as it was. */
export function registerRefusals(registry: Registry): vscode.Disposable {
  return registry.onDidAdd((document) => {
    document.onDidRefuse((problem) => {
      complain(problem.message, ...offers(document, problem));
      if (!document.rows) registry.remove(document);
    });
  });
}

function offers(document: MarkedDocument, problem: Notice): Offer[] {
  const { uri } = document;
  const { code, line } = problem;
  const found: Offer[] = [];
  if (code === 'undecodable' && !document.state.fromDisk) {
    found.push(commandOffer('Reopen with another encoding', 'svmLens.reopenWithEncoding', uri));
  } else if (line !== undefined) {
    const start = new vscode.Range(line - 1, 0, line - 1, 0);
    found.push({ title: `Go to line ${line}`, take: () => showFile(uri, start) });
  }
  if (!(document instanceof TrainedDocument)) return found;

  const { choices, fit } = document.state;
  for (const { title, change } of remediesFor(problem)) {
    found.push(commandOffer(title, 'svmLens.train', uri, { ...choices, ...change }));
    if (change.threshold === undefined) continue;
    found.push(
      commandOffer('Another threshold…', 'svmLens.chooseThreshold', uri, { ...choices, ...change }),
    );
  }
  if (code === 'no-label') {
    found.push(commandOffer('Predict it with a model…', 'svmLens.predictThisFile', uri));
  }
  if (!fit && LABEL_CODES.includes(code)) {
    found.push(commandOffer('Name the label…', 'svmLens.chooseLabel', uri));
  }
  // Choices remembered from an earlier version of the file may no longer suit it.
  if (!fit && !isDeepStrictEqual(choices, DEFAULT_CHOICES)) {
    found.push(commandOffer('Forget my choices', 'svmLens.forgetChoices', uri));
  }
  return found;
}

/** Refusals that may only mean that the wrong column was taken for the label. */
const LABEL_CODES = ['no-label', 'continuous-label', 'one-class', 'too-many-classes'];
