// SPDX-License-Identifier: GPL-2.0
#include "board.h"

struct geometry geometry;
static struct board blank = { .left = SUDOKU_CELLS };

static void find_crossings(int unit)
{
	struct crossing *next = geometry.crossings[unit];

	for (int other = 0; other < SUDOKU_UNITS; other++) {
		u16 spots = 0;

		for (int spot = 0; spot < 9; spot++)
			if (geometry.units_of[geometry.cell_at[unit][spot]] & BIT(other))
				spots |= BIT(spot);
		if (size_of(spots) == 3)
			*next++ = (struct crossing){ other, spots };
	}
}

static void find_peers(int cell)
{
	for_each_bit(unit, geometry.units_of[cell])
		geometry.peers[cell] |= geometry.cells_in[unit] & ~geometry.only[cell];
	geometry.peer_marks[cell].of[cell] = -1;
	for_each_cell(peer, geometry.peers[cell]) {
		geometry.peer_marks[cell].of[peer] = ALL_NINE;
		for_each_bit(unit, geometry.units_of[peer])
			geometry.peer_spots[cell].of[unit] |= geometry.own_spots[peer].of[unit];
	}
}

static void fill_blank(void)
{
	for (int cell = 0; cell < SUDOKU_CELLS; cell++)
		blank.marks.of[cell] = ALL_NINE;
	for (int unit = 0; unit < SUDOKU_UNITS; unit++) {
		blank.empty.of[unit] = ALL_NINE;
		for (int digit = 0; digit < SUDOKU_DIGITS; digit++) {
			blank.spots[digit].of[unit] = ALL_NINE;
			blank.places[digit] |= geometry.cells_in[unit];
		}
	}
}

static void __attribute__((constructor(AFTER_GEOMETRY - 1))) survey_grid(void)
{
	for (int set = 0; set <= ALL_NINE; set++)
		geometry.size_of[set] = hweight16(set);
	for (int cell = 0; cell < SUDOKU_CELLS; cell++)
		geometry.only[cell][cell / 64] = BIT_ULL(cell % 64);
	for (int unit = 0; unit < SUDOKU_UNITS; unit++) {
		for (int spot = 0; spot < 9; spot++) {
			int cell = sudoku_unit_cell(unit, spot);

			geometry.cell_at[unit][spot] = cell;
			geometry.unit_of[cell][unit / 9] = unit;
			geometry.own_spots[cell].of[unit] = BIT(spot);
			geometry.units_of[cell] |= BIT(unit);
			geometry.cells_in[unit] |= geometry.only[cell];
		}
	}
	for (int cell = 0; cell < SUDOKU_CELLS; cell++)
		find_peers(cell);
	for (int unit = 0; unit < SUDOKU_UNITS; unit++)
		find_crossings(unit);
	fill_blank();
}

/* The grid must have a solution. */
void board_load(struct board *board, const struct sudoku_grid *grid, bool unique)
{
	u8 givens[SUDOKU_CELLS];
	int nr = 0;

	*board = blank;
	board->unique = unique;
	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		givens[nr] = cell;
		nr += grid->cell[cell] != 0;
	}
	while (nr--)
		board_place(board, givens[nr], grid->cell[givens[nr]] - 1);
}

void board_remove(struct board *board, int cell, int digit)
{
	board->marks.of[cell] &= ~BIT(digit);
	board->places[digit] &= ~geometry.only[cell];
	for (int half = 0; half < 2; half++)
		board->spots[digit].lanes[half] &= ~geometry.own_spots[cell].lanes[half];
}

/* It does the same work whatever the candidates are: a wrong branch would cost more. */
__vectorised void board_place(struct board *board, int cell, int digit)
{
	for (int half = 0; half < 2; half++) {
		lanes_t others = ~geometry.own_spots[cell].lanes[half];

		for (int each = 0; each < SUDOKU_DIGITS; each++)
			board->spots[each].lanes[half] &= others;
		board->spots[digit].lanes[half] &= ~geometry.peer_spots[cell].lanes[half];
		board->empty.lanes[half] &= others;
	}
	for (int each = 0; each < SUDOKU_DIGITS; each++)
		board->places[each] &= ~geometry.only[cell];
	board->places[digit] &= ~geometry.peers[cell];

	for (size_t i = 0; i < ARRAY_SIZE(board->marks.lanes); i++) {
		lanes_t peers = geometry.peer_marks[cell].lanes[i];

		board->marks.lanes[i] &= ~((peers & (s16)BIT(digit)) | peers >> 15);
	}
	board->grid.cell[cell] = digit + 1;
	board->left--;
}

/* Those that have just so many marks, from 1 to 3. */
cells_t cells_with(const struct board *board, int marks)
{
	cells_t at_least[5] = {};

	for (int digit = 0; digit < SUDOKU_DIGITS; digit++) {
		for (int n = 4; n > 1; n--)
			at_least[n] |= at_least[n - 1] & board->places[digit];
		at_least[1] |= board->places[digit];
	}
	return at_least[marks] & ~at_least[marks + 1];
}

cells_t cells_at(int unit, u16 spots)
{
	cells_t cells = {};

	for_each_bit(spot, spots)
		cells |= geometry.only[geometry.cell_at[unit][spot]];
	return cells;
}

/* The other cells that share a unit with each of these. */
cells_t seen_by_all(cells_t cells)
{
	cells_t seen = ~cells;

	for_each_cell(cell, cells)
		seen &= geometry.peers[cell];
	return seen;
}
