import { describeFeatures, type Feature } from '../features/feature-meanings';
import type { Trained } from '../model/model';
import { pairIndex } from '../model/pairs';
import { machineScores } from '../model/predict';
import type { BinaryFit } from '../solvers/problem';
import { classIndexes, compacted } from './compact';
import { equationOf } from './equation';
import type { Arrangement } from './layout';
import { axesOf, columnArrangement, rowsOfPair, scoreArrangement } from './layout';
import { fitLogistic, logisticOverlay } from './logistic-overlay';
import type { ClassPair, PlotRequest, PlotResult, Viewport } from './plot-data';
import { scoreRange, spreadOf } from './ranges';
import { planeRegions, scoreRegions, wholeRegion } from './regions';
import { remainingDirection } from './remaining-direction';

/** What holds for one encoded table, whatever the fit. */
interface Kept {
  readonly design: Trained['design'];
  readonly task: Trained['task'];
  features?: readonly Feature[];
  view?: { readonly key: string; readonly id: number; readonly arrangement: Arrangement };
  logistic?: { readonly pair: string; readonly costs: string; readonly fit: BinaryFit };
}

/**
 * Computes what the charts draw. The layout is made once for a table and a view, the score view's
 * vertical axis included, so a move of C costs little and moves points only along the score.
 */
export class Plotter {
  private kept: Kept | undefined;
  private layoutCount = 0;
  private direction: Float64Array | undefined;

  plot(trained: Trained, request: PlotRequest): PlotResult {
    const { design, task, model, predictions } = trained;
    if (this.kept?.design !== design || this.kept.task !== task) this.kept = { design, task };
    const kept = this.kept;
    const classCount = task.label.classes.length;
    const pair: ClassPair = request.pair && request.pair[1] < classCount ? request.pair : [0, 1];
    const { id, arrangement } = this.view(kept, trained, pair, axesOf(trained, request.columns));
    const { rows, labels } = arrangement.layout;

    const scores = pairScores(trained, pair, rows);
    const sides = new Int8Array(rows.length);
    const classes = classIndexes(rows.length, classCount);
    const supportVectors = new Uint8Array(rows.length);
    for (let i = 0; i < rows.length; i++) {
      sides[i] = labels[i] === pair[0] ? 0 : labels[i] === pair[1] ? 1 : -1;
      classes[i] = predictions.classes[rows[i]];
      supportVectors[i] = trained.supportVectors[rows[i]];
    }

    const home = { x: arrangement.xRange ?? scoreRange(scores), y: arrangement.yRange };
    const viewport = request.viewport ?? home;
    const { classifier, encoder } = model;
    const machine =
      classifier.kind === 'linear'
        ? classifier.machines[pairIndex(...pair, classCount)]
        : undefined;
    const logistic = request.logistic ? this.logistic(kept, trained, pair) : undefined;
    return {
      layout:
        request.heldLayout === id
          ? undefined
          : compacted({ ...arrangement.layout, id }, home.x, home.y),
      pair,
      scores: new Float32Array(scores),
      predictions: classes,
      supportVectors,
      home,
      viewport,
      regions: regionsOf(trained, arrangement, pair, viewport),
      spread: spreadOf(scores, sides),
      equation:
        machine &&
        equationOf(
          machine,
          encoder,
          (kept.features ??= describeFeatures(encoder)),
          trained.model.choices.scale,
        ),
      logistic:
        logistic && logisticOverlay(trained, logistic, arrangement, { scores, sides }, viewport),
    };
  }

  private view(kept: Kept, trained: Trained, pair: ClassPair, axes: readonly number[]) {
    const key = axes.length > 0 ? `columns ${axes.join()}` : `pair ${pair.join()}`;
    if (kept.view?.key !== key) {
      const arrangement =
        axes.length > 0 ? columnArrangement(trained, axes) : this.scoreView(trained, pair);
      kept.view = { key, id: ++this.layoutCount, arrangement };
    }
    return kept.view;
  }

  private scoreView(trained: Trained, pair: ClassPair): Arrangement {
    const rows = rowsOfPair(trained, pair);
    const scores = pairScores(trained, pair, rows);
    const { direction, places } = remainingDirection(trained.design, rows, scores, this.direction);
    this.direction = direction;
    return scoreArrangement(trained, rows, places);
  }

  private logistic(kept: Kept, trained: Trained, pair: ClassPair): BinaryFit {
    const { C, balanced } = trained.model.choices;
    const key = { pair: pair.join(), costs: `${C} ${balanced}` };
    const last = kept.logistic?.pair === key.pair ? kept.logistic : undefined;
    if (last?.costs === key.costs) return last.fit;
    kept.logistic = { ...key, fit: fitLogistic(trained, pair, last?.fit) };
    return kept.logistic.fit;
  }
}

function pairScores({ model, design, predictions }: Trained, pair: ClassPair, rows: Int32Array) {
  const classCount = model.label.classes.length;
  if (classCount > 2) {
    return machineScores(model.classifier, design, rows, [pairIndex(...pair, classCount)])[0];
  }
  const scores = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) scores[i] = predictions.scores[rows[i]];
  return scores;
}

function regionsOf(trained: Trained, { plane }: Arrangement, pair: ClassPair, viewport: Viewport) {
  const { onlyClass } = trained.fit;
  if (onlyClass !== undefined) return wholeRegion(onlyClass, viewport);
  return plane ? planeRegions(trained, plane, viewport) : scoreRegions(pair, viewport);
}
