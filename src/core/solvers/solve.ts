import { solveKernel } from './kernel/kernel-svm';
import { solveLinearHinge } from './linear/linear-hinge';
import { solveLogistic } from './linear/logistic';
import type { BinaryFit, BinaryProblem, Method, SolveOptions } from './problem';

/** Each sign needs a row with a positive cost. */
export function solve(problem: BinaryProblem, method: Method, options: SolveOptions): BinaryFit {
  if (method.kind === 'hinge') return solveLinearHinge(problem, options);
  if (method.kind === 'logistic') return solveLogistic(problem, options);
  return solveKernel(problem, method, options);
}
