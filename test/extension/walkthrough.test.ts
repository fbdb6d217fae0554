import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/paths';

const manifest = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));

test('opening one sample does not tick the steps of the others', () => {
  // By default a step is done when its button's command runs, whatever the arguments.
  const [, ...later] = manifest.contributes.walkthroughs[0].steps.filter(({ description }) =>
    description.includes('svmLens.openSample'),
  );
  expect(later).not.toEqual([]);
  for (const { description, completionEvents } of later) {
    const [, sample] = /%22(\w+)%22/.exec(description);
    expect(completionEvents).toEqual([`onContext:svmLens.sample == ${sample}`]);
  }
});
