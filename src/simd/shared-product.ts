import { share, SPARE_JOB as JOB } from './crew';
import { indexAt, multiplyDense } from './vectors';

/** A few microseconds of work: less is not worth handing to another thread. */
const VALUES_PER_PIECE: usize = 16_384;
const MOST_PIECES: usize = 64;

/** `job` holds the arguments of `multiplyDense`, then the rows in a piece. */
function multiplyPiece(job: usize, piece: usize, _thread: usize): void {
  const stride = indexAt(job, 1);
  const first = piece * indexAt(job, 6);
  const count = min(indexAt(job, 6), indexAt(job, 2) - first);
  const matrix = indexAt(job, 0) + ((first * stride) << 3);
  const out = indexAt(job, 5) + (first << 3);
  multiplyDense(matrix, stride, count, indexAt(job, 3), indexAt(job, 4), out);
}

/** `multiplyDense`, with the helpers if there are any. */
export function multiplyShared(
  matrix: usize,
  stride: usize,
  count: usize,
  vector: usize,
  length: usize,
  out: usize,
): void {
  // Whole fours, so that no piece overruns into the next.
  const pieceRows = (max(VALUES_PER_PIECE / (length + 1), count / MOST_PIECES) + 4) & ~3;
  store<u32>(JOB, <u32>matrix);
  store<u32>(JOB, <u32>stride, 4);
  store<u32>(JOB, <u32>count, 8);
  store<u32>(JOB, <u32>vector, 12);
  store<u32>(JOB, <u32>length, 16);
  store<u32>(JOB, <u32>out, 20);
  store<u32>(JOB, <u32>pieceRows, 24);
  share(multiplyPiece, JOB, (count + pieceRows - 1) / pieceRows);
}
