// SPDX-License-Identifier: GPL-2.0
/* Reading a board cell by cell, in the same way for every engine. */

#include "board.h"

/**
 * sudoku_board_first_choice() - find the guess that keeps a solution smallest
 * @frame: one with an open board
 *
 * Return: the lowest digit of the first cell that has several.
 */
struct sudoku_candidates sudoku_board_first_choice(const struct sudoku_frame *frame)
{
	unsigned int band = 0;

	while (!frame->open[band])
		band++;
	return sudoku_board_lowest(&frame->board, band, __ffs(frame->open[band]));
}

/**
 * sudoku_board_print() - write out a board
 * @text: gets 81 characters and a NUL: digits, and '.' for each open cell
 * @board: an open or solved board
 */
void sudoku_board_print(char *text, const struct sudoku_board *board)
{
	for (unsigned int cell = 0; cell < SUDOKU_CELLS; cell++) {
		struct sudoku_candidates at = sudoku_candidates_at(cell, 0);
		unsigned int digits = sudoku_board_digits(board, at.band, at.bit);

		text[cell] = hweight16(digits) == 1 ? '1' + __ffs(digits) : '.';
	}
	text[SUDOKU_CELLS] = '\0';
}
