import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Plotter } from '../../../src/core/plots/plot';
import { blobs, classesAt, contains, fitter, trainOn } from './fixtures';

const plot = (trained, request = {}) => new Plotter().plot(trained, request);

// Solved by hand: z = x − 102, so the boundary is at 102 and the margins at 101 and 103.
const LINE = 'x,y\n100,0\n101,0\n103,1\n104,1';
// The nearest points of the classes are (0, 0) and (2, 2): z = (a + b) / 2 − 1.
const DIAGONAL = 'a,b,y\n0,0,0\n-3,1,0\n1,-4,0\n2,2,1\n5,1,1\n1,6,1';

describe('one feature', () => {
  it('is a strip with the boundary and margins in the file’s units', () => {
    const result = plot(trainOn(LINE, { scale: false }));
    expect(result.layout).toMatchObject({ kind: 'strip', xAxis: { title: 'x' } });
    expect([...result.layout.x]).toEqual([100, 101, 103, 104]);
    expect([...result.layout.y].map((y) => Math.abs(Math.round(y)))).toEqual([0, 0, 1, 1]);
    expect([101.99, 102.01].map((x) => classesAt(result, x, 0.5))).toEqual([[0], [1]]);
    const beyond = (k, x) => contains(result.regions[k].beyondMargin, x, 0.5);
    expect([beyond(0, 100.99), beyond(0, 101.01)]).toEqual([true, false]);
    expect([beyond(1, 102.99), beyond(1, 103.01)]).toEqual([false, true]);
  });

  it('spreads the rows along z by class', () => {
    const { range, counts } = plot(trainOn(LINE, { scale: false })).spread;
    const centre = (bin) => range[0] + ((bin + 0.5) * (range[1] - range[0])) / counts[0].length;
    const filled = counts.map((bins) =>
      bins.flatMap((n, bin) => (n ? [centre(bin).toFixed(2)] : [])),
    );
    expect(filled).toEqual([
      ['-2.00', '-1.00'],
      ['1.00', '2.00'],
    ]);
  });

  it('draws no line when one class is predicted for every row', () => {
    const rows = Array.from({ length: 20 }, (_, x) => `${x},${x === 16 || x === 18 ? 1 : 0}`);
    const result = plot(trainOn(`x,y\n${rows.join('\n')}`, { scale: false }));
    expect(result.regions.map(({ classIndex }) => classIndex)).toEqual([0]);
    expect(result.home.x.map((x) => classesAt(result, x, 0))).toEqual([[0], [0]]);
  });
});

describe('two features', () => {
  it('gives the exact line, also far outside the data', () => {
    const trained = trainOn(DIAGONAL, { scale: false, C: 100 });
    const viewport = { x: [990, 1010], y: [-1010, -990] };
    const result = plot(trained, { viewport });
    expect(result.layout.kind).toBe('plane');
    expect(classesAt(result, 1000, -999)).toEqual([0]);
    expect(classesAt(result, 1000, -997)).toEqual([1]);
    expect(result.equation.biasInFileUnits).toBeCloseTo(-1, 3);
    for (const term of result.equation.terms) expect(term.weightInFileUnits).toBeCloseTo(0.5, 3);
  });

  it('writes an equation that gives each row’s score from unscaled values', () => {
    const { layout, equation, scores } = plot(trainOn(blobs({})));
    const weight = (name) => equation.terms.find((t) => t.feature === name).weightInFileUnits;
    scores.forEach((score, i) => {
      const z = equation.biasInFileUnits + weight('x1') * layout.x[i] + weight('x2') * layout.y[i];
      expect(z).toBeCloseTo(score, 4);
    });
  });

  it.each(['linear', 'rbf', 'poly'])('puts each row in its prediction’s region: %s', (kernel) => {
    const cases = fc.record({ classes: fc.integer({ min: 2, max: 5 }), seed: fc.nat(1000) });
    const property = fc.property(cases, (shape) => {
      const trained = trainOn(blobs(shape), { kernel });
      const result = plot(trained);
      // Between nodes an outline is interpolated, so a row within a hair of it could be either side.
      const clear = [...result.layout.rows].filter((row) => {
        const score = trained.predictions.scores[row];
        return (shape.classes === 2 ? Math.abs(score) : score) > 0.05;
      });
      expect(clear.length).toBeGreaterThan(45);
      for (const row of clear) {
        const { x, y } = result.layout;
        expect(classesAt(result, x[row], y[row])).toEqual([trained.predictions.classes[row]]);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 8 });
  });

  it('follows the edges between classes whose votes are tied, finer than its grid', () => {
    const trained = trainOn(
      blobs({}).replace(/c[01]$/gm, (_, at) => `c${at % 3}`),
      { scale: false },
    );
    // Each class beats one other everywhere, so the sums of their margins decide.
    const line = (classes, weights, bias) => ({
      classes,
      weights: Float64Array.from(weights),
      bias,
    });
    const machines = [
      line([0, 1], [1, 0.3], 50),
      line([0, 2], [0, 0], -50),
      line([1, 2], [0.2, 1], 50),
    ];
    const classifier = { kind: 'linear', machines };
    const tied = { ...trained, fit: {}, model: { ...trained.model, classifier } };
    const result = plot(tied, { viewport: { x: [-7, 7], y: [-7, 7] } });
    // The sums are −(a + 0.3b) for class 0 and 0.8a − 0.7b for class 1: equal where b = 4.5a.
    for (let a = -1.4; a < -0.2; a += 0.013) {
      expect([a - 0.004, a + 0.004].map((x) => classesAt(result, x, 4.5 * a))).toEqual([[0], [1]]);
    }
  });

  it('keeps the axes still, and sends the layout once, as C moves', () => {
    const fit = fitter(blobs({}));
    const plotter = new Plotter();
    const first = plotter.plot(fit({ C: 0.01 }), {});
    const second = plotter.plot(fit({ C: 100 }), { heldLayout: first.layout.id });
    expect(second.layout).toBeUndefined();
    expect(second.home).toEqual(first.home);
    expect(second.scores).not.toEqual(first.scores);
    const edited = plotter.plot(trainOn(blobs({ rows: 91 })), { heldLayout: first.layout.id });
    expect(edited.layout.rows).toHaveLength(91);
  });

  it('sends a large table in fewer bytes, except where that would move a point', () => {
    const rows = Array.from({ length: 12_000 }, (_, row) => [row % 101, 1e12 + (row % 7), row % 2]);
    const text = `a,b,y\n${rows.join('\n')}`;
    const { layout } = plot(trainOn(text));
    expect(layout.rows).toBeUndefined();
    expect(layout.x).toEqual(Float32Array.from(rows, ([a]) => a));
    expect(layout.y).toEqual(Float64Array.from(rows, ([, b]) => b));
    expect(plot(trainOn(text.replace('\n0,', '\n,'))).layout.rows[0]).toBe(1);
  });

  it('leaves out rows with a blank coordinate, and keeps those with a blank label', () => {
    const { layout } = plot(trainOn(`${DIAGONAL}\n,3,1\n4,4,`));
    expect([...layout.rows]).toEqual([0, 1, 2, 3, 4, 5, 7]);
    expect([...layout.labels]).toEqual([0, 0, 0, 1, 1, 1, -1]);
    expect(layout.blankRowCount).toBe(1);
  });

  it('lays over it the boundary that the logistic loss itself gives', () => {
    const text = blobs({ spread: 5, seed: 4 });
    const [svm, logistic] = ['hinge', 'logistic'].map((loss) => trainOn(text, { loss, C: 0.3 }));
    const { layout, logistic: overlay } = plot(svm, { logistic: true });
    const inside = [...layout.rows].map(
      (i) => +contains(overlay.outline, layout.x[i], layout.y[i]),
    );
    expect(inside).toEqual([...logistic.predictions.classes]);
    const agreed = inside.filter((k, row) => k === svm.predictions.classes[row]).length;
    expect(overlay.agreement).toBe(agreed / 90);
  });
});

describe('a slice', () => {
  const rows = ['1,5,10,red,0', '2,3,20,red,0', '4,4,60,blue,1', '6,1,30,red,1', '3,9,30,blue,0'];
  const text = `a,b,c,colour,y\n${rows.join('\n')}`;

  it('holds the other columns at their mean or commonest value, and says so', () => {
    const { layout } = plot(trainOn(text), { columns: ['b', 'a'] });
    expect(layout).toMatchObject({ kind: 'slice', xAxis: { title: 'b' }, heldCount: 2 });
    expect(layout.held).toEqual([
      { column: 'c', value: '30' },
      { column: 'colour', value: 'red' },
    ]);
  });

  it.each(['linear', 'rbf'])('predicts as the model does for such rows: %s', (kernel) => {
    const places = [1.5, 2.5, 3.5, 4.5, 5.5].flatMap((a) => [2, 5, 8].map((b) => [a, b]));
    const unlabelled = places.map(([a, b]) => `${a},${b},30,red,`).join('\n');
    const trained = trainOn(`${text}\n${unlabelled}`, { kernel, C: 10 });
    const result = plot(trained, { columns: ['b', 'a'] });
    const predicted = [...trained.predictions.classes.slice(rows.length)];
    expect(new Set(predicted).size).toBe(2);
    expect(places.flatMap(([a, b]) => classesAt(result, b, a))).toEqual(predicted);
  });

  it('falls back to the score view for a column that is not a numeric feature', () => {
    expect(plot(trainOn(text), { columns: ['a', 'colour'] }).layout.kind).toBe('score');
  });
});
