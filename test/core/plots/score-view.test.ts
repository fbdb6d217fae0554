import fc from 'fast-check';
import { Matrix, SingularValueDecomposition, solve } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { allRows, denseDesign } from '../../../src/core/math/design';
import { Plotter } from '../../../src/core/plots/plot';
import { remainingDirection } from '../../../src/core/plots/remaining-direction';
import { blobs, classesAt, contains, fitter, trainOn } from './fixtures';

const plot = (trained, request = {}) => new Plotter().plot(trained, request);

describe('the score view', () => {
  it('puts every row on the side of its prediction', () => {
    const cases = fc.record({
      columns: fc.integer({ min: 3, max: 40 }),
      seed: fc.nat(1000),
      kernel: fc.constantFrom('linear', 'rbf', 'poly'),
    });
    const property = fc.property(cases, ({ kernel, ...shape }) => {
      const trained = trainOn(blobs({ ...shape, spread: 12 }), { kernel });
      const result = plot(trained, { viewport: { x: [-1e3, 1e3], y: [-1e3, 1e3] } });
      expect(result.layout.kind).toBe('score');
      const sides = [...result.scores].flatMap((z, i) => classesAt(result, z, result.layout.y[i]));
      expect(sides).toEqual([...trained.predictions.classes]);
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  });

  it('moves points only along the score as C moves, around a boundary that stays put', () => {
    const fit = fitter(blobs({ columns: 6, spread: 6 }));
    const plotter = new Plotter();
    const [first, ...others] = [1, 0.05, 1000].map((C) => plotter.plot(fit({ C }), {}));
    for (const { layout, home } of others) {
      expect(layout.y).toEqual(first.layout.y);
      expect(home).toEqual({ x: [-home.x[1], home.x[1]], y: first.home.y });
    }
  });

  it('takes its range from both classes when their rows alternate', () => {
    const rows = Array.from({ length: 8000 }, (_, row) => {
      const a = row % 2 ? 1 + (row % 97) : -1 - (row % 7) / 100;
      return [a, Math.sin(row), Math.cos(row * row), row % 2].join();
    });
    const { home, scores } = plot(trainOn(`a,b,c,y\n${rows.join('\n')}`, { scale: false }));
    expect(home.x[1]).toBeGreaterThan(Math.max(...scores));
  });

  it('does not turn over when the table is edited', () => {
    const plotter = new Plotter();
    const shape = { columns: 3, spread: 4 };
    const before = plotter.plot(trainOn(blobs({ ...shape, rows: 90 })), {}).layout.y;
    const after = plotter.plot(trainOn(blobs({ ...shape, rows: 91 })), {}).layout.y;
    expect(before.reduce((sum, y, i) => sum + y * after[i], 0)).toBeGreaterThan(0);
  });

  it('shows a chosen pair of many classes by that pair’s own score', () => {
    const trained = trainOn(blobs({ columns: 5, classes: 4, rows: 80, spread: 0.2 }), { C: 100 });
    const { layout, scores, pair } = plot(trained, { pair: [1, 3] });
    expect(pair).toEqual([1, 3]);
    expect(layout.rows).toHaveLength(40);
    expect([...scores].map((z) => (z >= 0 ? 3 : 1))).toEqual([...layout.labels]);
    expect(Math.min(...scores.map(Math.abs))).toBeCloseTo(1, 2);
    expect(plot(trained, { pair: [1, 4] }).pair).toEqual([0, 1]);
  });

  it('spreads out rows that differ in nothing but their score', () => {
    const rows = Array.from({ length: 12 }, (_, row) => (row % 2 ? 'red,1' : 'blue,0'));
    const { layout } = plot(trainOn(`colour,y\n${rows.join('\n')}`));
    expect(layout.yAxis.title).toBe('rows, spread out');
    expect(new Set(layout.y).size).toBe(12);
  });

  it('lists the largest of many weights, largest first', () => {
    const trained = trainOn(blobs({ columns: 60 }));
    const { terms, omittedTermCount } = plot(trained).equation;
    const sizes = [...trained.model.classifier.machines[0].weights].map(Math.abs);
    const expected = sizes.sort((a, b) => b - a).slice(0, 60 - omittedTermCount);
    expect(terms.map(({ weight }) => Math.abs(weight))).toEqual(expected);
    expect(terms.length).toBeGreaterThan(10);
  });

  it('draws logistic regression’s line where the least-squares fit of its score is 0', () => {
    const text = blobs({ columns: 3, spread: 8, rows: 300 });
    const viewport = { x: [-50, 50], y: [-50, 50] };
    const { layout, scores, logistic } = plot(trainOn(text), { logistic: true, viewport });
    const own = Matrix.columnVector([...trainOn(text, { loss: 'logistic' }).predictions.scores]);
    const places = new Matrix([...scores].map((z, i) => [1, z, layout.y[i]]));
    const fitted = places.mmul(solve(places, own)).getColumn(0);
    const inside = [...scores].map((z, i) => contains(logistic.outline, z, layout.y[i]));
    expect(inside).toEqual(fitted.map((z) => z >= 0));
  });
});

describe('the remaining direction', () => {
  const values = (rows, columns, unit) =>
    Array.from({ length: rows }, (_, i) =>
      Array.from(
        { length: columns },
        (_, j) => unit * (7 + Math.sin(i * i * (j + 1)) + Math.cos(i * (1 + (j % 3))) * (j % 3)),
      ),
    );

  it.each([
    [60, 5, 1],
    [40, 300, 1],
    [60, 5, 1e90],
  ])('is the first singular vector of the residuals: %d × %d in units of %d', (n, d, unit) => {
    const rows = values(n, d, 1);
    const scores = rows.map((row) => row[0] - row[1]);
    const centred = new Matrix(rows).center('column');
    const z = Matrix.columnVector(scores).center('column');
    const explained = z.mmul(z.transpose().mmul(centred)).div(z.norm() ** 2);
    const svd = new SingularValueDecomposition(centred.sub(explained), { autoTranspose: true });
    const expected = svd.leftSingularVectors.getColumn(0).map((u) => u * svd.diagonal[0]);

    const design = denseDesign(Float64Array.from(values(n, d, unit).flat()), d);
    const { places } = remainingDirection(design, allRows(n), Float64Array.from(scores));
    const sign = Math.sign(places[0] * expected[0]);
    expected.forEach((place, i) => expect((sign * places[i]) / unit).toBeCloseTo(place, 5));
  });

  it('handles a vocabulary whose covariance could not be held', () => {
    const [rowCount, featureCount] = [50, 400_000];
    const sparse = {
      featureCount,
      starts: Int32Array.from({ length: rowCount + 1 }, (_, row) => 2 * row),
      features: Int32Array.from({ length: 2 * rowCount }, (_, k) => (k % 2 ? 7 : 1000 * k)),
      values: Float64Array.from({ length: 2 * rowCount }, (_, k) => (k % 2 ? k % 7 : 0.01)),
    };
    const design = { rowCount, denseCount: 0, dense: new Float64Array(), categories: [], sparse };
    const { direction } = remainingDirection(design, allRows(rowCount), new Float64Array(rowCount));
    expect(Math.abs(direction[7])).toBeCloseTo(1, 5);
  });
});
