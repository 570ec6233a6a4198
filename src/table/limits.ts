/** Past any of these a file is refused. docs/limits.md states them. */
export const limits = {
  rows: 50_000_000,
  columns: 16_384,
  /** Characters in a row of a text file, and in a cell of a workbook. */
  rowLength: 2_000_000,
  /** Characters in a cell of a column that the config reads as text. */
  cellLength: 10_000,
  /** Distinct values in a column that the config reads as text, and in a column of groups. */
  values: 2_000_000,
  groupValues: 100_000,
  /** Characters in a JSON array, which is parsed whole. */
  arrayLength: 64_000_000,
  /** Bytes that are held unpacked at once: a workbook's shared text, a Parquet row group's columns. */
  held: 1024 ** 3,
};

/** The most bytes that a packed file may unpack to. Real tables pack to between a half and a fiftieth. */
export function unpackedLimit(packed: number): number {
  return Math.max(512 * 1024 ** 2, 200 * packed);
}
