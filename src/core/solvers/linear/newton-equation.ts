/** (diag(0, 1, …, 1) + scale·Σ curvatureᵢ·xᵢxᵢᵀ)·direction = downhill */
export interface NewtonEquation {
  readonly curvatures: Float64Array;
  readonly scale: number;
  readonly downhill: Float64Array;
  readonly direction: Float64Array;
}

/** With no curvature at all the bias would have no Newton step; it gets that of one row. */
export function biasRidge(totalCurvature: number, scale: number): number {
  return totalCurvature > 0 ? 0 : scale;
}
