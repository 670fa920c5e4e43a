// SPDX-License-Identifier: GPL-2.0
/* The geometry of the grid. */

#include <linux/string.h>

#include "solver/eights.h"
#include "compat/kernel.h"
#include "solver/grid.h"

/**
 * sudoku_unit_cell() - find a cell of a row, column or box
 * @unit: 0 to 8 for the rows, 9 to 17 for the columns, 18 to 26 for the boxes
 * @index: which of its nine cells, in reading order
 *
 * Return: the cell's index in the grid.
 */
unsigned int sudoku_unit_cell(unsigned int unit, unsigned int index)
{
	unsigned int n = unit % 9;

	if (unit < 9)
		return n * 9 + index;
	if (unit < 18)
		return index * 9 + n;
	return (n / 3 * 3 + index / 3) * 9 + n % 3 * 3 + index % 3;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_unit_cell);

/**
 * sudoku_grid_find_clash() - find a digit that a unit holds twice
 * @cells: the 81 cells of a grid
 * @clash: set to the first such pair: rows come first, then columns, then boxes
 *
 * The solver needs no such check, as it finds that a clash has no solution. So
 * only an unsolvable puzzle pays for this one, to get a better answer.
 *
 * Return: whether there is a clash.
 */
bool sudoku_grid_find_clash(const u8 *cells, struct sudoku_clash *clash)
{
	for (unsigned int unit = 0; unit < SUDOKU_UNITS; unit++) {
		u8 seen_at[SUDOKU_DIGITS + 1] = {};	/* a cell's index + 1 */

		for (unsigned int i = 0; i < 9; i++) {
			unsigned int cell = sudoku_unit_cell(unit, i);
			u8 digit = cells[cell];

			if (digit && seen_at[digit]) {
				clash->digit = digit;
				clash->unit = unit;
				clash->first = seen_at[digit] - 1;
				clash->second = cell;
				return true;
			}
			seen_at[digit] = cell + 1;
		}
	}
	return false;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_grid_find_clash);

/* Does @full, which has no blanks, keep the givens of @puzzle? It may still clash. */
bool sudoku_grid_solves(const struct sudoku_grid *full, const struct sudoku_grid *puzzle)
{
	for (unsigned int i = 0; i < SUDOKU_CELLS; i++)
		if (puzzle->cell[i] && puzzle->cell[i] != full->cell[i])
			return false;
	return true;
}

unsigned int sudoku_grid_givens(const struct sudoku_grid *grid)
{
	u64 sums = grid->cell[SUDOKU_CELLS - 1] != 0;

	for (int i = 0; i < SUDOKU_CELLS - 1; i += 8)
		sums += nonzero_bytes(get_unaligned_le64(&grid->cell[i]));
	/* The product adds up all eight bytes in the top one. */
	return EACH_BYTE(sums) >> 56;
}
