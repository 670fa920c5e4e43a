// SPDX-License-Identifier: GPL-2.0
/* Random puzzles that even the textbook's solver gets through at once. */

#include "check.h"

#define BLANKS		48
#define MOST_GUESSES	2000

struct search {
	char *cell;
	unsigned int used[27];	/* the digits in each row, column and box */
	int guesses;
	bool shuffle;
};

static unsigned int seen_by(const struct search *search, int at)
{
	return search->used[at / 9] | search->used[9 + at % 9] |
	       search->used[18 + at / 27 * 3 + at % 9 / 3];
}

static void toggle(struct search *search, int at, int digit)
{
	search->used[at / 9] ^= 1 << digit;
	search->used[9 + at % 9] ^= 1 << digit;
	search->used[18 + at / 27 * 3 + at % 9 / 3] ^= 1 << digit;
}

/* Returns the first cell that clashes with an earlier one, or -1. */
static int enter_givens(struct search *search)
{
	for (int at = 0; at < CELLS; at++) {
		int digit = search->cell[at] - '0';

		if (digit && (seen_by(search, at) & 1 << digit))
			return at;
		if (digit)
			toggle(search, at, digit);
	}
	return -1;
}

static bool fill_from(struct search *search, int at)
{
	int first = search->shuffle ? random() % 9 : 0;

	while (at < CELLS && search->cell[at] != '0')
		at++;
	if (at == CELLS)
		return true;
	for (int i = 0; i < 9 && search->guesses <= MOST_GUESSES; i++) {
		int digit = (first + i) % 9 + 1;

		if (seen_by(search, at) & 1 << digit)
			continue;
		search->guesses++;
		search->cell[at] = '0' + digit;
		toggle(search, at, digit);
		if (fill_from(search, at + 1))
			return true;
		toggle(search, at, digit);
		search->cell[at] = '0';
	}
	return false;
}

static char *grid_from(int first_digit)
{
	for (;;) {
		struct search search = { .cell = text("%d%080d", first_digit, 0), .shuffle = true };

		enter_givens(&search);
		if (fill_from(&search, 0))
			return search.cell;
	}
}

char *full_grid(void)
{
	return grid_from(SLOW_DIGIT + 1 + random() % 8);
}

/* Does the search end as it should, after some backtracking but not much? */
static bool takes_some_work(const char *cell, bool solvable)
{
	struct search search = { .cell = strdupa(cell) };

	return enter_givens(&search) < 0 && fill_from(&search, 0) == solvable &&
	       search.guesses > BLANKS && search.guesses <= MOST_GUESSES;
}

static char *puzzle_from(const char *grid)
{
	for (;;) {
		char *cell = strdup(grid);

		for (int blanks = 0; blanks < BLANKS;) {
			int at = 1 + random() % (CELLS - 1);

			blanks += cell[at] != '0';
			cell[at] = '0';
		}
		if (takes_some_work(cell, true))
			return cell;
	}
}

char *puzzle(void)
{
	return puzzle_from(full_grid());
}

char *slow_puzzle(void)
{
	return puzzle_from(grid_from(SLOW_DIGIT));
}

char *unsolvable_puzzle(void)
{
	for (;;) {
		char *cell = puzzle();

		for (int try = 0; try < 20; try++) {
			int at = 1 + random() % (CELLS - 1);
			char given = cell[at];

			cell[at] = '1' + random() % 9;
			if (takes_some_work(cell, false))
				return cell;
			cell[at] = given;
		}
	}
}

static const char *flaw_in(const char *puzzle, const char *got)
{
	struct search search = { .cell = strdupa(got) };
	int at;

	if (strspn(got, "0123456789") != CELLS || strcmp(got + CELLS, "\n"))
		return "that is not 81 digits and a newline";
	for (at = 0; at < CELLS; at++) {
		if (got[at] == '0')
			return text("row %d, column %d is still empty", at / 9 + 1, at % 9 + 1);
		if (puzzle[at] != '0' && got[at] != puzzle[at])
			return text("the given in row %d, column %d has changed", at / 9 + 1,
				    at % 9 + 1);
	}
	at = enter_givens(&search);
	if (at < 0)
		return NULL;
	return text("the %c in row %d, column %d is the second in its row, column or box", got[at],
		    at / 9 + 1, at % 9 + 1);
}

/* Any solution will do. */
void expect_solution(const char *what, const char *puzzle, const char *got)
{
	const char *flaw = flaw_in(puzzle, got);

	if (flaw)
		fail("%s:\nexpected a solution of \"%s\"\nand got                %s\nbut %s", what,
		     puzzle, quoted(got, strlen(got)), flaw);
}
