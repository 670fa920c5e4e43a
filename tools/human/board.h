/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A grid with pencil marks.
 *
 * Here a digit is 0 to 8, and a u16 is a set of nine: digits, or spots in a unit.
 * Units are numbered as in solver/grid.h.
 */
#ifndef HUMAN_BOARD_H
#define HUMAN_BOARD_H

#include <linux/kernel.h>

#include "solver/grid.h"

#define ALL_NINE	0x1ff

enum { ROWS = 0, COLUMNS = 9, BOXES = 18 };	/* the first unit of each kind */

/* A set of cells, with the operators of an integer. */
typedef u64 cells_t __attribute__((vector_size(16)));

/* Sixteen sets of nine, to be worked on at once. Two of these hold a set for each unit. */
typedef s16 lanes_t __attribute__((vector_size(32), aligned(32)));

union unit_sets {
	u16 of[32];
	lanes_t lanes[2];
};

union cell_sets {
	u16 of[96];
	lanes_t lanes[6];
};

/* Where the CPU has AVX2, such a function is about twice as fast. */
#if defined(__x86_64__) && defined(__GLIBC__)
#define __vectorised	__attribute__((target_clones("avx2", "default")))
#else
#define __vectorised
#endif

/* All ones in each lane that is not 0. A comparison would be done lane by lane without AVX2. */
#define nonzero(lanes)	(-(lanes) >> 15)

/**
 * struct board - the same candidates, seen from each side that a technique needs
 * @spots: for each digit, where in each unit it can still go
 * @marks: the digits that each cell can still hold; none once it is filled
 * @empty: the spots of each unit that are not filled
 * @places: the cells where each digit can still go
 * @grid: the cells that are
 * @left: how many are not
 * @unique: the puzzle is known to have just one solution
 */
struct board {
	union unit_sets spots[SUDOKU_DIGITS];
	union cell_sets marks;
	union unit_sets empty;
	cells_t places[SUDOKU_DIGITS];
	struct sudoku_grid grid;
	int left;
	bool unique;
};

extern struct geometry {
	union unit_sets own_spots[SUDOKU_CELLS], peer_spots[SUDOKU_CELLS];
	union cell_sets peer_marks[SUDOKU_CELLS];	/* all nine at a peer, and -1 at itself */
	cells_t only[SUDOKU_CELLS], peers[SUDOKU_CELLS], cells_in[SUDOKU_UNITS];
	u8 cell_at[SUDOKU_UNITS][9];
	u8 unit_of[SUDOKU_CELLS][3];	/* its row, column and box */
	u32 units_of[SUDOKU_CELLS];
	/* The units that share three cells with each, and its own spots that they cover. */
	struct crossing { u8 unit; u16 spots; } crossings[SUDOKU_UNITS][6];
	u8 size_of[ALL_NINE + 1];
} geometry;

/* For the constructor of a table that is made from it. */
#define AFTER_GEOMETRY	102

#define for_each_bit(bit, set) \
	for (u32 bit, rest_##bit = (set); rest_##bit && (bit = __ffs(rest_##bit), 1); \
	     rest_##bit &= rest_##bit - 1)

#define for_each_cell(cell, set) \
	for (cells_t rest_##cell = (set); any(rest_##cell); \
	     rest_##cell &= ~geometry.only[first_cell(rest_##cell)]) \
		for (int cell = first_cell(rest_##cell), once = 1; once; once = 0)

#define for_each_crossing(each, of) \
	for (const struct crossing *each = geometry.crossings[of]; \
	     each < geometry.crossings[of] + ((of) < BOXES ? 3 : 6); each++)

static inline int size_of(u16 set)
{
	return geometry.size_of[set];
}

static inline bool any(cells_t cells)
{
	return cells[0] | cells[1];
}

static inline int first_cell(cells_t cells)
{
	return cells[0] ? __ffs64(cells[0]) : 64 + __ffs64(cells[1]);
}

static inline bool has_cell(cells_t cells, int cell)
{
	return any(cells & geometry.only[cell]);
}

/* A bit for each unit whose set is not empty. */
static inline u32 units_with_any(const union unit_sets *sets)
{
	static const lanes_t bits = { 1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128 };
	u32 units = 0;

	for (int half = 0; half < 2; half++) {
		union {
			lanes_t lanes;
			u64 fours[4];
		} found = { nonzero(sets->lanes[half]) & bits };

		for (int i = 0; i < 2; i++) {
			u64 eight = found.fours[2 * i] | found.fours[2 * i + 1];

			/* The product's top lane is the sum of all four. */
			units |= eight * 0x0001000100010001 >> 48 << (16 * half + 8 * i);
		}
	}
	return units;
}

/* For the units of one half, the digits that have just one spot there. */
static __always_inline lanes_t lone_digits(const struct board *board, int half)
{
	lanes_t lone = {};

	for (int digit = 0; digit < SUDOKU_DIGITS; digit++) {
		lanes_t spots = board->spots[digit].lanes[half];

		lone |= nonzero(spots) & ~nonzero(spots & (spots - 1)) & (s16)BIT(digit);
	}
	return lone;
}

void board_load(struct board *board, const struct sudoku_grid *grid, bool unique);
void board_remove(struct board *board, int cell, int digit);
void board_place(struct board *board, int cell, int digit);
cells_t cells_at(int unit, u16 spots);
cells_t cells_with(const struct board *board, int marks);
cells_t seen_by_all(cells_t cells);

#endif /* HUMAN_BOARD_H */
