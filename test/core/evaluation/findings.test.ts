import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../../src/core/evaluation/findings';
import { tryKernel } from '../../../src/core/evaluation/kernel-trial';
import { findLeaks } from '../../../src/core/evaluation/leaks';
import { clouds, crossValidate, csv, disc, trainOn } from '../../support/labelled-tables';

function evidenceOf(text, change = {}) {
  const trained = trainOn(text, change);
  const heldOut = crossValidate(text, change);
  const { choices } = heldOut.dataset;
  const leaks = findLeaks(trained.table, trained.task);
  return { trained, choices, heldOut, leaks, trial: tryKernel(heldOut.dataset, choices) };
}

const codesOf = (text, change) => findingsOf(evidenceOf(text, change)).map(({ code }) => code);

/** Two weak measurements, and a third column made from the label. */
const withColumn = (cellOf) =>
  csv('a,b,extra,y', 300, (random, i) => {
    const y = Number(i % 3 === 0);
    return [random.normal() + 2 * y, random.normal(), cellOf(y, random), y];
  });

describe('findings', () => {
  it.each([
    [
      'blankness',
      withColumn((y, { normal }) => (y ? normal() : '')),
      'label-leak',
      /"extra" is blank/,
    ],
    ['a category', withColumn((y) => (y ? 'paid' : 'open')), 'label-leak', /"extra" alone/],
    ['a number', withColumn((y, { uniform }) => uniform() - y), 'label-leak', /"extra" alone/],
    [
      'a ring',
      csv('a,b,y', 300, ({ normal, uniform }, i) => {
        const [radius, angle] = [1 + 2 * (i % 2) + 0.2 * normal(), 2 * Math.PI * uniform()];
        return [radius * Math.cos(angle), radius * Math.sin(angle), i % 2];
      }),
      'kernel-better',
      /Gaussian kernel scores (99|100)/,
    ],
    [
      'a rare class that overlaps',
      csv('a,y', 1000, ({ normal }, i) => [normal() + (i % 10 ? 0 : 1.2), i % 10 ? 'no' : 'yes']),
      'one-class-predicted',
      /Every row is predicted as "no"/,
    ],
    [
      'a rare class that is mostly missed',
      csv('a,y', 1000, ({ normal }, i) =>
        i % 10 ? [normal() + (i % 2) * 8, i % 2 ? 'high' : 'low'] : [normal() + 1.2, 'rare'],
      ),
      'class-ignored',
      /"rare"/,
    ],
  ])('name %s, with a remedy that removes the finding', (_, text, code, message) => {
    const findings = findingsOf(evidenceOf(text));
    expect(findings).toEqual([expect.objectContaining({ code })]);
    expect(findings[0].message).toMatch(message);
    expect(codesOf(text, findings[0].remedy.change)).toEqual([]);
  });

  it('say when labels are unrelated to the features', () => {
    const text = clouds({ rows: 400, distance: 0 });
    expect(codesOf(text, { kernel: 'rbf' })).toEqual(['no-better-than-baseline']);
  });

  it('offer balancing for one predicted class only where the classes are lopsided', () => {
    const remedyAt = (share) => {
      const text = csv('a,y', 400, ({ normal }, i) => [normal(), Number(i < 400 * share)]);
      const findings = findingsOf(evidenceOf(text, { C: 0.001 }));
      return findings.find(({ code }) => code === 'one-class-predicted').remedy.change;
    };
    expect(remedyAt(0.8)).toEqual({ balanced: true });
    expect(remedyAt(0.55)).not.toHaveProperty('balanced');
  });

  it('say when a fit stopped short', () => {
    const evidence = evidenceOf(clouds(), { scale: false });
    const fit = { ...evidence.trained.fit, status: 'stalled', gap: 0.02 };
    expect(findingsOf({ ...evidence, trained: { ...evidence.trained, fit } })).toMatchObject([
      { code: 'not-optimal', remedy: { change: { scale: true } } },
    ]);
  });

  it.each([
    ['overlapping clouds', clouds({ distance: 2 }), {}],
    ['clouds far apart', clouds({ distance: 20 }), {}],
    ['five classes', clouds({ classes: 5 }), {}],
    ['a disc under a kernel', disc(), { kernel: 'rbf' }],
    ['a good measurement', withColumn((y, { normal }) => normal() + 3 * y), {}],
    [
      'a category with a level for nearly every row',
      withColumn((_, { uniform }) => `k${Math.floor(5000 * uniform())}`),
      { include: ['extra'], columnKinds: [{ name: 'extra', kind: 'category' }] },
    ],
  ])('are silent on %s', (_, text, change) => {
    expect(codesOf(text, change)).toEqual([]);
  });
});
