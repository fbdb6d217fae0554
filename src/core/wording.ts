/** A whole number with thousands separators. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Only a perfect share reads as 100%. */
export function percent(share: number): string {
  return share === 1 ? '100%' : `${(100 * Math.min(share, 0.999)).toFixed(1)}%`;
}
