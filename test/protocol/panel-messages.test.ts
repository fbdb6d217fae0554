import { expect, it } from 'vitest';
import { toChoices } from '../../src/protocol/panel-change';
import { readPanelMessage } from '../../src/protocol/panel-messages';

it.each([
  { type: 'ready' },
  { type: 'change', change: { C: 0.5, gamma: null, exclude: ['id'] } },
  { type: 'view', view: { columns: ['a', 'b'], pair: [0, 2], logistic: true } },
  { type: 'zoom', viewport: { x: [-1, 1], y: [0, 1e-9] } },
  { type: 'zoom' },
  { type: 'revealRow', row: 0 },
  { type: 'command', name: 'saveModel' },
])('accepts %j', (message) => {
  expect(readPanelMessage(message)).toEqual(message);
});

it.each([
  ['nothing', undefined],
  ['an unknown type', { type: 'dispose' }],
  ['a C of 0', { type: 'change', change: { C: 0 } }],
  ['an infinite C', { type: 'change', change: { C: Infinity } }],
  ['a C as text', { type: 'change', change: { C: '1' } }],
  ['a C of null, which has no guess', { type: 'change', change: { C: null } }],
  ['a choice that the panel has no control for', { type: 'change', change: { folds: 2 } }],
  ['a pair of one class', { type: 'view', view: { pair: [1, 1] } }],
  ['an empty viewport', { type: 'zoom', viewport: { x: [1, 1], y: [0, 1] } }],
  ['a negative row', { type: 'revealRow', row: -1 }],
  ['a fraction of a row', { type: 'describeRow', row: 0.5 }],
  ['a command that is not the panel’s', { type: 'command', name: 'workbench.action.quit' }],
  ['an image named as a path', { type: 'saveImage', name: '../a', png: 'iVBORw0KGgo' }],
  ['an image that is no PNG', { type: 'saveImage', name: 'roc', png: 'aGVsbG8=' }],
])('drops %s', (_, message) => {
  expect(readPanelMessage(message)).toBeUndefined();
});

it('turns null into a choice left to the guess', () => {
  const change = toChoices({ gamma: null, scale: false });
  expect(change).toStrictEqual({ gamma: undefined, scale: false });
});
