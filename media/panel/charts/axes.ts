import { scaleLinear, scaleLog, scaleUtc } from 'd3-scale';
import type { Range } from '../../../src/protocol/panel-state';
import { figure } from '../format';

const DAY_MS = 86_400_000;

export interface AxisSpec {
  readonly title: string;
  readonly domain: Range;
  /** `count` ticks whole numbers only. Dates are days since 1970-01-01. */
  readonly kind?: 'number' | 'count' | 'log' | 'percent' | 'date';
  /** Ticks 0, 1, … by these names, in place of numbers. */
  readonly names?: readonly string[];
}

export interface Scale {
  (value: number): number;
  invert(pixel: number): number;
}

export interface Tick {
  readonly value: number;
  readonly text: string;
}

export function scaleOf({ kind, domain }: AxisSpec, pixels: Range): Scale {
  return kind === 'log' ? scaleLog(domain, pixels) : scaleLinear(domain, pixels);
}

/** About so many round values along an axis. */
export function ticksOf({ kind, domain, names }: AxisSpec, wanted: number): Tick[] {
  if (names) return names.map((text, value) => ({ value, text }));
  if (kind === 'log') return powersOfTen(domain, wanted);
  if (kind === 'date') {
    const scale = scaleUtc().domain(domain.map((days) => days * DAY_MS));
    const text = scale.tickFormat();
    return scale.ticks(wanted).map((date) => ({ value: +date / DAY_MS, text: text(date) }));
  }
  const scale = scaleLinear().domain(domain);
  const size = Math.max(Math.abs(domain[0]), Math.abs(domain[1]));
  const plain = size >= 1e15 || size < 1e-3 ? '~e' : size >= 1e5 ? '~s' : ',f';
  const specifier = kind === 'percent' ? '~%' : plain;
  const text = scale.tickFormat(wanted, specifier);
  const values = scale.ticks(wanted);
  if (kind === 'count') {
    return values.filter(Number.isInteger).map((value) => ({ value, text: figure(value, 7) }));
  }
  return values.map((value) => ({ value, text: value === 0 ? '0' : text(value) }));
}

function powersOfTen([low, high]: Range, wanted: number): Tick[] {
  const [first, last] = [Math.ceil(Math.log10(low) - 1e-9), Math.floor(Math.log10(high) + 1e-9)];
  const step = Math.max(1, Math.ceil((last - first) / wanted));
  const ticks: Tick[] = [];
  for (let power = Math.ceil(first / step) * step; power <= last; power += step) {
    const text = Math.abs(power) > 3 ? `1e${power}` : figure(10 ** power);
    ticks.push({ value: 10 ** power, text });
  }
  return ticks;
}
