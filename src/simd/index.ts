// Arrays are byte addresses in the memory that src/core/math/heap.ts hands out.
export { addScaled, clear, dot, listChanges, multiplyDense } from './vectors';
export { addOuterProducts, addRows, addSquares, multiplyRows, multiplyListedRows } from './rows';
export { factorCholesky, solveCholesky } from './cholesky';
export { hingeSlope, moveMultipliers, sweepCoordinates } from './hinge';
export { addKernelSums } from './kernel-sums';
export { runSmo } from './smo';
export { addCachedSums, prepareCache } from './kernel-cache';
export { help } from './crew';
