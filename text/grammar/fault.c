// SPDX-License-Identifier: GPL-2.0
/* Faults to words. Nothing here sees the input, so nothing can echo it. */
#include <linux/kernel.h>
#include <linux/string.h>

#include "fault.h"

/* A %llu takes the fault's column, or if it has none its line. */
static const char *const reasons[] = {
	[CAUSE_STRAY]		= "stray character at column %llu",
	[CAUSE_NO_CELL]		= "stray character",
	[CAUSE_CONTROL]		=
		"control character at column %llu (binary data, or UTF-16 with no BOM?)",
	[CAUSE_UNEVEN]		= "cells are unevenly separated at column %llu",
	[CAUSE_ODD_SPACE]	= "a cell is missing, or is a space unlike the other blanks",
	[CAUSE_PENCIL]		= "several digits at column %llu, pencil marks are not supported",
	[CAUSE_ROUNDED]		= "a rounded number at column %llu, save the puzzles as text",
	[CAUSE_GAME_ID]		=
		"letters among the digits at column %llu, game ids are not supported",
	[CAUSE_DASHES]		= "ambiguous: 81 dashes may be a rule or an empty grid",
	[CAUSE_BAD_LINE]	= "line %llu has something that is no cell",
	[CAUSE_RULE_OR_ROW]	= "ambiguous: line %llu may be a row or a rule",
	[CAUSE_HEADING_OR_ROW]	= "ambiguous: line %llu may be a row or a heading",
	[CAUSE_OUT_OF_STEP]	=
		"ambiguous: grids abut from line %llu on, and one has a line too few or too many",
};

static __printf(2, 3) void append(char *reason, const char *fmt, ...)
{
	size_t len = strlen(reason);
	va_list args;

	va_start(args, fmt);
	vscnprintf(reason + len, SUDOKU_REASON_MAX - len, fmt, args);
	va_end(args);
}

/* The side of a well-known grid that has @cells cells and is not 9x9, or else 0. */
static unsigned int other_side(unsigned int cells)
{
	static const u8 sides[] = { 4, 6, 12, 16, 25 };

	for (unsigned int i = 0; i < ARRAY_SIZE(sides); i++)
		if (cells == sides[i] * sides[i])
			return sides[i];
	return 0;
}

static void explain_count(char *reason, const struct sudoku_fault *fault)
{
	unsigned int count = fault->count, want = fault->row ? SUDOKU_DIGITS : SUDOKU_CELLS;

	append(reason, "%u cell%s", count, count == 1 ? "" : "s");
	if (fault->column)
		append(reason, " from column %u", fault->column);
	append(reason, ", a %s has %u", fault->row ? "row" : "puzzle", want);

	/* One cell short is more often a slip of the hand. */
	if (count >= want - 1)
		return;
	if (fault->cause == CAUSE_LOST_SPACES)
		append(reason, " (are spaces the blanks? write them as 0 or .)");
	if (fault->cause == CAUSE_LOST_ZEROS && count + 2 * SUDOKU_DIGITS > want)
		append(reason, " (were leading zeros lost?)");
}

/* Writes at most SUDOKU_REASON_MAX bytes: one line of ASCII, and a NUL for its newline. */
void sudoku_fault_explain(char *reason, const struct sudoku_fault *fault)
{
	unsigned int count = fault->count, cause = fault->cause;
	/* The letters of a larger grid are not what is wrong with it. */
	bool sized = !fault->row && cause != CAUSE_LOST_SPACES && cause <= CAUSE_STRAY;

	*reason = '\0';
	if (fault->row)
		append(reason, "row %u (line %llu): ", fault->row, fault->line);

	if (sized && other_side(count))
		append(reason, "%u cells, a puzzle has 81 (%ux%u is not supported, only 9x9)",
		       count, other_side(count), other_side(count));
	else if (sized && count == SUDOKU_CELLS * SUDOKU_DIGITS)
		append(reason, "729 cells, pencil marks are not supported");
	else if (cause < CAUSE_STRAY)
		explain_count(reason, fault);
	else if (cause == CAUSE_ROWS)
		append(reason, "the grid ends after %u row%s, a puzzle has 9",
		       count, count == 1 ? "" : "s");
	else if (cause == CAUSE_NOTATION)
		append(reason, "%u digits, but not as 81 cells or nine rows of nine", count);
	else if (cause == CAUSE_SIZE)
		append(reason, "a %ux%u grid, only 9x9 is supported", count, count);
	else if (cause == CAUSE_TEXT)
		append(reason, "%s", fault->text);
	else
		append(reason, reasons[cause], fault->column ?: fault->line);
}
