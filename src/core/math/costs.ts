// A margin is z for a row of class 1 and −z for a row of class 0, so one curve serves both.

export function hingeCost(margin: number): number {
  return Math.max(0, 1 - margin);
}

/** −log σ(margin), without overflow. */
export function logisticCost(margin: number): number {
  return Math.max(-margin, 0) + Math.log1p(Math.exp(-Math.abs(margin)));
}
