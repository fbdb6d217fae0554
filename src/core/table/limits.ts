/** In bytes on disk, or in characters once decoded. A JavaScript string ends at 512 MiB. */
export const MAX_FILE_SIZE = 500 * 2 ** 20;
export const MAX_COLUMNS = 200_000;
/** A Map of a column's distinct values ends at 2²⁴ entries. */
export const MAX_ROWS = 16_000_000;
/** Keeps the encoded table, at 8 bytes a cell, in one buffer under 2 GiB. */
export const MAX_CELLS = 265_000_000;
export const MAX_RECORD_LENGTH = 20_000_000;
export const MAX_CLASSES = 100;
