// SPDX-License-Identifier: GPL-2.0
/* Results for a person: boxed grids, with the givens set off. */
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

#include "sudokuctl.h"

/* The joints of a rule are its left end, its crossings and its right end. */
struct borders {
	const char *across, *down;
	const char *joints[4][3];
};

static const struct borders unicode = {
	.across = "─────────",
	.down = "│",
	.joints = {
		{ "┌", "┬", "┐" },
		{ "├", "┼", "┤" },
		{ "├", "┼", "┤" },
		{ "└", "┴", "┘" },
	},
};

static const struct borders ascii = {
	.across = "---------",
	.down = "|",
	.joints = { [0 ... 3] = { "+", "+", "+" } },
};

static const struct borders *borders;
static bool colour;

static void draw_rule(int rule)
{
	const char * const *joints = borders->joints[rule];

	for (int box = 0; box < 3; box++)
		printf("%s%s", joints[box > 0], borders->across);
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
	printf("%s:%llu\n", entry->source, entry->item.line);
	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		if (cell % 27 == 0)
			draw_rule(cell / 27);
		if (cell % 3 == 0)
			fputs(borders->down, stdout);
		draw_cell(entry->answer[cell], entry->item.query.puzzle.cell[cell]);
		if (cell % 9 == 8)
			puts(borders->down);
	}
	draw_rule(3);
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
	const char *no_color = getenv("NO_COLOR") ?: "";
	const char *term = getenv("TERM") ?: "dumb";

	colour = !*no_color && strcmp(term, "dumb");
	borders = strcmp(nl_langinfo(CODESET), "UTF-8") ? &ascii : &unicode;
	return &style;
}
