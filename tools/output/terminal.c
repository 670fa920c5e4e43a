// SPDX-License-Identifier: GPL-2.0
/* Results for a person: boxed grids, with the givens set off. */
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

#include "output.h"

/* The joints of a rule are its left end, its crossings and its right end. */
struct borders {
	const char *across, *down;
	const char *joints[4][3];
};

static const struct borders unicode = {
	.across = "─",
	.down = "│",
	.joints = {
		{ "┌", "┬", "┐" },
		{ "├", "┼", "┤" },
		{ "├", "┼", "┤" },
		{ "└", "┴", "┘" },
	},
};

static const struct borders ascii = {
	.across = "-",
	.down = "|",
	.joints = { [0 ... 3] = { "+", "+", "+" } },
};

static const struct borders *borders;
static bool colour;

static void choose_looks(void)
{
	const char *no_color = getenv("NO_COLOR") ?: "";
	const char *term = getenv("TERM") ?: "dumb";

	colour = !*no_color && strcmp(term, "dumb");
	borders = strcmp(nl_langinfo(CODESET), "UTF-8") ? &ascii : &unicode;
}

/* @widths has those of the nine columns. */
static void draw_rule(int rule, const int *widths)
{
	const char * const *joints = borders->joints[rule];

	for (int column = 0; column < 9; column++) {
		if (column % 3 == 0)
			fputs(joints[column > 0], stdout);
		for (int i = 0; i < widths[column]; i++)
			fputs(borders->across, stdout);
	}
	puts(joints[2]);
}

static void draw_cell(char digit, bool given)
{
	if (colour)
		printf(given ? " \033[1m%c\033[0m " : " \033[36m%c\033[0m ", digit);
	else
		printf(given ? "[%c]" : " %c ", digit);
}

static void draw_grid(const struct entry *entry)
{
	static const int widths[] = { [0 ... 8] = 3 };

	printf("%s:%llu\n", entry->source, entry->item.line);
	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		if (cell % 27 == 0)
			draw_rule(cell / 27, widths);
		if (cell % 3 == 0)
			fputs(borders->down, stdout);
		draw_cell(entry->answer[cell], entry->item.query.puzzle.cell[cell]);
		if (cell % 9 == 8)
			puts(borders->down);
	}
	draw_rule(3, widths);
}

/* A failure shows only as its message, which would else stand there twice. */
static void draw_answer(const struct entry *entry)
{
	if (entry->status != SUDOKU_SOLVED)
		return;
	if (entry_is_counted(entry))
		plain_style.answer(entry);
	else
		draw_grid(entry);
}

const struct style *terminal_style(void)
{
	static const struct style style = { .listed = draw_grid, .answer = draw_answer };

	choose_looks();
	return &style;
}

/* Pencil marks stand in braces, where a digit alone would pass for a filled cell. */
static int contents_width(const struct board *board, const struct picture *picture, int cell)
{
	return board->marks.of[cell] && has_cell(picture->pencil, cell) ?
	       size_of(board->marks.of[cell]) + 2 : 1;
}

static void draw_contents(const struct board *board, const struct picture *picture, int cell)
{
	if (contents_width(board, picture, cell) == 1) {
		putchar(board->grid.cell[cell] ? '0' + board->grid.cell[cell] : '.');
		return;
	}
	putchar('{');
	for_each_bit(digit, board->marks.of[cell]) {
		bool goes = colour && picture->removed && has_cell(picture->removed[digit], cell);

		printf(goes ? "\033[9;31m%d\033[29;30m" : "%d", digit + 1);
	}
	putchar('}');
}

/* Without colour, the cells to look at stand in parentheses, and those that change in brackets. */
static void draw_marked_cell(const struct board *board, const struct picture *picture, int cell,
			     int width)
{
	int mark = has_cell(picture->targets, cell) ? 2 : has_cell(picture->pattern, cell);
	int spare = width - 2 - contents_width(board, picture, cell);

	printf("%*s", spare / 2, "");
	if (colour && mark)
		fputs(mark == 2 ? "\033[30;103m " : "\033[30;106m ", stdout);
	else
		putchar(" (["[mark]);
	draw_contents(board, picture, cell);
	if (colour && mark)
		fputs(" \033[0m", stdout);
	else
		putchar(" )]"[mark]);
	printf("%*s", spare - spare / 2, "");
}

void draw_board(const struct board *board, const struct picture *picture)
{
	int widths[9] = {};

	choose_looks();
	for (int cell = 0; cell < SUDOKU_CELLS; cell++)
		widths[cell % 9] = max(widths[cell % 9], 2 + contents_width(board, picture, cell));

	fputs("  ", stdout);
	for (int column = 0; column < 9; column++)
		printf("%*sc%d%*s", (column % 3 == 0) + 1 + (widths[column] - 3) / 2, "",
		       column + 1,
		       column < 8 ? (widths[column] - 2) / 2 : 0, "");
	putchar('\n');
	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		if (cell % 27 == 0) {
			fputs("   ", stdout);
			draw_rule(cell / 27, widths);
		}
		if (cell % 9 == 0)
			printf("r%d ", cell / 9 + 1);
		if (cell % 3 == 0)
			fputs(borders->down, stdout);
		draw_marked_cell(board, picture, cell, widths[cell % 9]);
		if (cell % 9 == 8)
			puts(borders->down);
	}
	fputs("   ", stdout);
	draw_rule(3, widths);
}
