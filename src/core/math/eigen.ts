import { EigenvalueDecomposition } from 'ml-matrix';

/** The unit eigenvector with the largest eigenvalue of a small symmetric matrix. */
export function leadingEigenvector(symmetric: number[][]): number[] {
  // The decomposition never returns from a NaN.
  if (!symmetric.every((row) => row.every(Number.isFinite))) {
    throw new Error('Cannot decompose a matrix that is not finite');
  }
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(symmetric, {
    assumeSymmetric: true,
  });
  return eigenvectorMatrix.getColumn(realEigenvalues.indexOf(Math.max(...realEigenvalues)));
}
