import { figure } from '../format';
import { type Change, post } from '../host';
import { aboveZero, NumberBox } from './fields';

/** The slider spans this many powers of ten on each side of 1. The box takes any value. */
const DECADES = 4;

/** Two digits are all that a pointer can mean. */
export const roundedC = (C: number) => Number(C.toPrecision(2));

export function CControl({ C, tuning, change }: { C: number; tuning: boolean; change: Change }) {
  return (
    <div class="c-control">
      <label for="c-slider" title="The price of a row inside the margin or on its wrong side">
        C
      </label>
      <div class="slider">
        <input
          id="c-slider"
          type="range"
          min={-DECADES}
          max={DECADES}
          step={0.05}
          value={Math.log10(C)}
          aria-valuetext={figure(C)}
          onInput={(event) => change({ C: roundedC(10 ** event.currentTarget.valueAsNumber) })}
        />
        <div class="ends" aria-hidden="true">
          <span>wider margin</span>
          <span>closer fit</span>
        </div>
      </div>
      <NumberBox name="C" value={C} check={aboveZero} onChange={(C) => change({ C })} />
      <button class="primary" onClick={() => post({ type: tuning ? 'cancel' : 'tune' })}>
        {tuning ? 'Stop search' : 'Find best C'}
      </button>
    </div>
  );
}
