// SPDX-License-Identifier: GPL-2.0
/* Faults to words. Nothing here sees the input, so nothing can echo it. */
#include "parse.h"

/* Makes @item an invalid one, for @line. */
void sudoku_reject(struct sudoku_item *item, u64 line, const char *fmt, ...)
{
	va_list args;

	item->kind = SUDOKU_ITEM_INVALID;
	item->line = line;
	va_start(args, fmt);
	vscnprintf(item->reason, sizeof(item->reason), fmt, args);
	va_end(args);
}

static __printf(2, 3) void append(struct sudoku_item *item, const char *fmt, ...)
{
	size_t len = strlen(item->reason);
	va_list args;

	va_start(args, fmt);
	vscnprintf(item->reason + len, sizeof(item->reason) - len, fmt, args);
	va_end(args);
}

static void explain_count(struct sudoku_item *item, const struct sudoku_fault *fault,
			  unsigned int want)
{
	append(item, "%u cell%s", fault->count, fault->count == 1 ? "" : "s");
	if (fault->column)
		append(item, " from column %u", fault->column);
	append(item, ", a %s has %u", want == SUDOKU_CELLS ? "puzzle" : "row", want);

	/* One cell short is more often a slip of the hand. */
	if (fault->cause == SUDOKU_CAUSE_ZEROS && fault->count < want - 1 &&
	    fault->count + 2 * SUDOKU_DIGITS > (int)want)
		append(item, " (were leading zeros lost?)");
}

static void explain(struct sudoku_item *item, const struct sudoku_fault *fault,
		    unsigned int want)
{
	switch (fault->cause) {
	case SUDOKU_CAUSE_STRAY:
		append(item, "stray character");
		if (fault->column)
			append(item, " at column %u", fault->column);
		break;
	case SUDOKU_CAUSE_CONTROL:
		append(item, "control character at column %u (binary data, or UTF-16 with no BOM?)",
		       fault->column);
		break;
	case SUDOKU_CAUSE_UNEVEN:
		append(item, "cells are unevenly separated at column %u", fault->column);
		break;
	case SUDOKU_CAUSE_SPACES:
		append(item, "a cell is missing, or is a space unlike the other blanks");
		break;
	case SUDOKU_CAUSE_PENCIL:
		append(item, "several digits at column %u, pencil marks are not supported",
		       fault->column);
		break;
	case SUDOKU_CAUSE_ROUNDED:
		append(item, "a rounded number at column %u, save the puzzles as text",
		       fault->column);
		break;
	case SUDOKU_CAUSE_DASHES:
		append(item, "ambiguous: 81 dashes may be a rule or an empty grid");
		break;
	default:
		explain_count(item, fault, want);
	}
}

/* The side of a well-known grid that has @cells cells and is not 9x9, or else 0. */
static unsigned int other_side(unsigned int cells)
{
	static const u8 sides[] = { 4, 6, 12, 16, 25 };
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(sides); i++)
		if (cells == sides[i] * sides[i])
			return sides[i];
	return 0;
}

/* Rejects what was meant as a whole puzzle. */
void sudoku_reject_puzzle(struct sudoku_item *item, u64 line,
			  const struct sudoku_fault *fault)
{
	unsigned int side = other_side(fault->count);

	if (side) {
		sudoku_reject(item, line,
			      "%u cells, a puzzle has 81 (%ux%u is not supported, only 9x9)",
			      fault->count, side, side);
	} else if (fault->count == SUDOKU_CELLS * SUDOKU_DIGITS) {
		sudoku_reject(item, line, "729 cells, pencil marks are not supported");
	} else {
		sudoku_reject(item, line, "%s", "");
		explain(item, fault, SUDOKU_CELLS);
	}
}

/* Rejects the grid that starts at @line for @row, which is its row @index, from 0. */
void sudoku_reject_row(struct sudoku_item *item, u64 line, unsigned int index,
		       const struct sudoku_row *row)
{
	sudoku_reject(item, line, "row %u (line %llu): ", index + 1, row->line);
	explain(item, &row->fault, SUDOKU_DIGITS);
}
