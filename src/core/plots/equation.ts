import type { Encoder } from '../features/encoder';
import { type Feature, inFileUnits } from '../features/feature-meanings';
import type { LinearMachine } from '../model/model';
import type { Equation } from './plot-data';

const SHOWN_TERMS = 16;
/** A weight this small beside the largest is below what the certified gap can tell from 0. */
const NOISE = 1e-5;

export function equationOf(
  machine: LinearMachine,
  encoder: Encoder,
  features: readonly Feature[],
  scaled: boolean,
): Equation {
  const { weights } = machine;
  const inFile = inFileUnits(encoder, machine);
  const ranked = largest(weights);
  // Unscaled weights differ by their columns' units, so none of them is noise for being small.
  const noise = scaled ? NOISE * Math.abs(weights[ranked[0]]) : 0;
  const terms = ranked
    .filter((j) => !(Math.abs(weights[j]) < noise))
    .map((j) => ({
      feature: features[j].name,
      weight: weights[j],
      weightInFileUnits: inFile.weights[j],
    }));
  return {
    terms,
    omittedTermCount: weights.length - terms.length,
    biasInFileUnits: inFile.bias,
  };
}

/** In one pass: sorting a whole vocabulary at every move of C would show. */
function largest(weights: Float64Array): number[] {
  const kept: number[] = [];
  const size = (j: number) => Math.abs(weights[j]);
  for (let j = 0; j < weights.length; j++) {
    let place = kept.length;
    while (place > 0 && size(kept[place - 1]) < size(j)) place--;
    if (place < SHOWN_TERMS) kept.splice(place, 0, j);
    if (kept.length > SHOWN_TERMS) kept.pop();
  }
  return kept;
}
