/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The board: for each digit, the cells where it may still go.
 *
 * A band is three rows. One 32-bit word holds one digit's places in one band,
 * with a spare guard bit (G) after each row so that all three rows can be
 * tested by one addition or subtraction:
 *
 *	bit   0 1 2   3 4 5   6 7 8   9
 *	    +-------+-------+-------+
 *	  0 | . . . | . . . | . . . | G		a minirow is a row of a box,
 *	 10 | . . . | . . . | . . . | G		a minicolumn a column of one
 *	 20 | . . . | . . . | . . . | G
 *	    +-------+-------+-------+
 *
 * Three such words and one of zeros make a digit's 128 bits, and the digits
 * follow one another, so that a vector register holds whole digits:
 *
 *	| band 0 | band 1 | band 2 |   0    | band 0 | band 1 | band 2 |   0    | ...
 *	|<------------ digit 1 ------------>|<------------ digit 2 ------------>|
 *	|<-------------- NEON ------------->|
 *	|<-------------------------------- AVX2 ------------------------------->|
 *
 * An AVX-512 register holds four digits, so the board has room for twelve.
 */
#ifndef SUDOKU_BOARD_H
#define SUDOKU_BOARD_H

#include <linux/bitops.h>
#include <linux/types.h>

#include "solver/grid.h"

#define BANDS		3
#define ROW_STRIDE	10
#define ROW_CELLS	0x1ffU
#define ALL_DIGITS	0x1ffU

/* The same bits in each row of a band. */
#define EACH_ROW(bits)	((bits) * (1U | 1U << ROW_STRIDE | 1U << 2 * ROW_STRIDE))
#define BAND_CELLS	EACH_ROW(ROW_CELLS)

/*
 * A short loop with a constant bound. Once it is unrolled, small arrays are
 * registers. A 32-bit CPU has too few, and would spill kilobytes to the stack.
 */
#ifdef __LP64__
#define unrolled_loop		_Pragma("GCC unroll 12")
#else
#define unrolled_loop		_Pragma("GCC unroll 1")
#endif
#define for_each_index(i, n)	unrolled_loop for (int i = 0; i < (int)(n); i++)
#define for_each_band(b)	for_each_index(b, BANDS)
#define for_each_digit(d)	for_each_index(d, SUDOKU_DIGITS)	/* from 0 */

struct sudoku_board {
	u32 places[12][BANDS + 1];
} __aligned(64);

/* Some of the digits that one cell may hold. */
struct sudoku_candidates {
	u8 band;
	u8 bit;		/* in the band's word */
	u16 digits;	/* bit 0 stands for the digit 1 */
};

/**
 * struct sudoku_frame - one level of the search
 * @board: the candidates
 * @open: for each band, the cells that still allow several digits
 * @pairs: those of them that allow just two
 * @bystanders: if the board is dead, the cells that were still open before the
 *	last pass, and in which it found no contradiction
 * @guess: the digit to try in one of the cells
 */
struct sudoku_frame {
	struct sudoku_board board;
	u32 open[BANDS + 1];
	u32 pairs[BANDS + 1];
	u32 bystanders[BANDS + 1];
	struct sudoku_candidates guess;
};

static inline struct sudoku_candidates sudoku_candidates_at(unsigned int cell,
							    unsigned int digits)
{
	return (struct sudoku_candidates){
		.band = cell / 27,
		.bit = cell / 9 % 3 * ROW_STRIDE + cell % 9,
		.digits = digits,
	};
}

static inline unsigned int sudoku_candidates_cell(struct sudoku_candidates c)
{
	return c.band * 27 + c.bit - c.bit / ROW_STRIDE;
}

/* The digits that @board still allows in one cell. */
static inline unsigned int sudoku_board_digits(const struct sudoku_board *board,
					       unsigned int band,
					       unsigned int bit)
{
	unsigned int digits = 0;

	for_each_digit(d)
		digits |= (board->places[d][band] >> bit & 1) << d;
	return digits;
}

static inline struct sudoku_candidates
sudoku_board_lowest(const struct sudoku_board *board, unsigned int band, unsigned int bit)
{
	unsigned int digits = sudoku_board_digits(board, band, bit);

	return (struct sudoku_candidates){ band, bit, digits & -digits };
}

struct sudoku_candidates sudoku_board_first_choice(const struct sudoku_frame *frame);
void sudoku_board_print(char *text, const struct sudoku_board *board);

#endif /* SUDOKU_BOARD_H */
