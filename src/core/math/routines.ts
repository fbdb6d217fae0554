/** A byte address in a `Heap`: an array's `byteOffset`. */
type Address = number;

type OverListedRows<Rest extends unknown[]> = (
  rows: Address,
  list: Address,
  factors: Address,
  count: number,
  ...rest: Rest
) => void;

/** The exports of src/simd, where each is described. */
export interface Routines {
  clear(address: Address, bytes: number): void;
  dot(a: Address, b: Address, length: number): number;
  addScaled(target: Address, source: Address, length: number, factor: number): void;
  multiplyDense(
    matrix: Address,
    stride: number,
    count: number,
    vector: Address,
    length: number,
    out: Address,
  ): void;
  listChanges(
    next: Address,
    known: Address,
    length: number,
    indexes: Address,
    amounts: Address,
  ): number;

  multiplyRows(rows: Address, count: number, vector: Address, out: Address): void;
  multiplyListedRows: OverListedRows<[vector: Address, out: Address]>;
  addRows: OverListedRows<[target: Address]>;
  addSquares: OverListedRows<[target: Address]>;
  addOuterProducts: OverListedRows<[matrix: Address, stride: number]>;

  factorCholesky(
    matrix: Address,
    scale: number,
    ridge: Address,
    size: number,
    stride: number,
    factor: Address,
    scratch: Address,
  ): void;
  solveCholesky(factor: Address, size: number, stride: number, vector: Address): void;

  hingeSlope(
    u: Address,
    q: Address,
    costs: Address,
    count: number,
    step: number,
    out: Address,
  ): void;
  moveMultipliers(
    u: Address,
    q: Address,
    costs: Address,
    count: number,
    step: number,
    alpha: Address,
    clipped: Address,
    free: Address,
  ): number;
  sweepCoordinates(
    rows: Address,
    list: Address,
    count: number,
    squaredNorms: Address,
    costs: Address,
    alpha: Address,
    theta: Address,
    stiffness: number,
    seed: number,
  ): number;

  addKernelSums(job: Address, firstBlock: number, blockCount: number): void;
  prepareCache(cache: Address): void;
  runSmo(cache: Address, tolerance: number, maxSteps: number): number;
  addCachedSums(job: Address): void;

  help(thread: number): never;
}
