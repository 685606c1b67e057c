// A grid of rows and columns, whose cells are numbered from 0, row by row.

import type { CellView, Draft } from "../engine/protocol";

export type Place = Pick<CellView, "row" | "column">;
type Grid = Pick<Draft, "rows" | "columns">;

export function zeroPerCell({ rows, columns }: Grid): number[] {
  return Array<number>(rows * columns).fill(0);
}

export function placeOf(grid: Grid, cell: number): Place {
  return { row: Math.floor(cell / grid.columns), column: cell % grid.columns };
}

export function cellAt(grid: Grid, { row, column }: Place): number | null {
  return row < grid.rows && column < grid.columns ? row * grid.columns + column : null;
}
