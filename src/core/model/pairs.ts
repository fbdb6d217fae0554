export type ClassPair = readonly [number, number];

/** In the order of a classifier's machines. */
export function classPairs(classCount: number): ClassPair[] {
  const pairs: ClassPair[] = [];
  for (let first = 0; first < classCount; first++) {
    for (let second = first + 1; second < classCount; second++) pairs.push([first, second]);
  }
  return pairs;
}

/** The position of the machine for two different classes, given in either order. */
export function pairIndex(a: number, b: number, classCount: number): number {
  const first = Math.min(a, b);
  return (first * (2 * classCount - first - 1)) / 2 + Math.max(a, b) - first - 1;
}

/** How far a pair's z favours class `a` over class `b`. */
export function margin(z: number, a: number, b: number): number {
  return a > b ? z : -z;
}
