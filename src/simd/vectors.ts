export function at(array: usize, index: usize): f64 {
  return load<f64>(array + (index << 3));
}

export function put(array: usize, index: usize, value: f64): void {
  store<f64>(array + (index << 3), value);
}

export function indexAt(array: usize, index: usize): usize {
  return <usize>load<u32>(array + (index << 2));
}

export function sumLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** sum + a·b, rounded twice: a fused operation would let results vary by processor. */
export function addProduct<T>(sum: v128, a: v128, b: v128): v128 {
  return v128.add<T>(sum, v128.mul<T>(a, b));
}

export function dot(a: usize, b: usize, length: usize): f64 {
  const end = length << 3;
  let first = f64x2.splat(0);
  let second = first;
  let k: usize = 0;
  for (; k + 32 <= end; k += 32) {
    first = addProduct<f64>(first, v128.load(a + k), v128.load(b + k));
    second = addProduct<f64>(second, v128.load(a + k, 16), v128.load(b + k, 16));
  }
  let sum = sumLanes(f64x2.add(first, second));
  for (; k < end; k += 8) sum += load<f64>(a + k) * load<f64>(b + k);
  return sum;
}

/** target += factor · source */
export function addScaled(target: usize, source: usize, length: usize, factor: f64): void {
  const end = length << 3;
  const factors = f64x2.splat(factor);
  let k: usize = 0;
  for (; k + 32 <= end; k += 32) {
    const first = addProduct<f64>(v128.load(target + k), factors, v128.load(source + k));
    const second = addProduct<f64>(v128.load(target + k, 16), factors, v128.load(source + k, 16));
    v128.store(target + k, first);
    v128.store(target + k, second, 16);
  }
  for (; k < end; k += 8) {
    store<f64>(target + k, load<f64>(target + k) + factor * load<f64>(source + k));
  }
}

/**
 * out[i] = the first `length` entries of row i, times the vector. Four rows share each load of the
 * vector; a row's result does not depend on its neighbours. `out` may be overrun by three entries.
 */
export function multiplyDense(
  matrix: usize,
  stride: usize,
  count: usize,
  vector: usize,
  length: usize,
  out: usize,
): void {
  const end = length << 3;
  const step = stride << 3;
  const last = matrix + (count - 1) * step;
  for (let i: usize = 0; i < count; i += 4) {
    const a = matrix + i * step;
    const b = min(a + step, last);
    const c = min(b + step, last);
    const d = min(c + step, last);
    let sumA = f64x2.splat(0);
    let sumB = sumA;
    let sumC = sumA;
    let sumD = sumA;
    let k: usize = 0;
    for (; k + 16 <= end; k += 16) {
      const x = v128.load(vector + k);
      sumA = addProduct<f64>(sumA, x, v128.load(a + k));
      sumB = addProduct<f64>(sumB, x, v128.load(b + k));
      sumC = addProduct<f64>(sumC, x, v128.load(c + k));
      sumD = addProduct<f64>(sumD, x, v128.load(d + k));
    }
    if (k < end) {
      const x = v128.load64_zero(vector + k);
      sumA = addProduct<f64>(sumA, x, v128.load64_zero(a + k));
      sumB = addProduct<f64>(sumB, x, v128.load64_zero(b + k));
      sumC = addProduct<f64>(sumC, x, v128.load64_zero(c + k));
      sumD = addProduct<f64>(sumD, x, v128.load64_zero(d + k));
    }
    v128.store(out + (i << 3), sumEach(sumA, sumB));
    v128.store(out + (i << 3), sumEach(sumC, sumD), 16);
  }
}

function sumEach(a: v128, b: v128): v128 {
  return f64x2.add(v128.shuffle<f64>(a, b, 0, 2), v128.shuffle<f64>(a, b, 1, 3));
}

/** Lists where `next` differs from `known`, and by how much, then brings `known` up to date. */
export function listChanges(
  next: usize,
  known: usize,
  length: usize,
  indexes: usize,
  amounts: usize,
): usize {
  let count: usize = 0;
  for (let i: usize = 0; i < length; i += 2) {
    const values = v128.load(next + (i << 3));
    const changes = f64x2.sub(values, v128.load(known + (i << 3)));
    const differs = <usize>i64x2.bitmask(f64x2.ne(changes, f64x2.splat(0)));
    if (!differs) continue;
    v128.store(known + (i << 3), values);
    store<u32>(indexes + (count << 2), <u32>i);
    put(amounts, count, f64x2.extract_lane(changes, 0));
    count += differs & 1;
    store<u32>(indexes + (count << 2), <u32>i + 1);
    put(amounts, count, f64x2.extract_lane(changes, 1));
    count += differs >> 1;
  }
  return count;
}

export function clear(address: usize, bytes: usize): void {
  memory.fill(address, 0, bytes);
}
