// SPDX-License-Identifier: GPL-2.0
#include "check.h"

static void expect_logged(int watch, const char *after, const char *line)
{
	char *log = new_in_log(watch);

	if (!strstr(log, text("%s\n", line)))
		fail("after %s the log should have the line \"%s\", ending in \\n. It has:\n%s",
		     after, line, *log ? log : "nothing");
}

static void unloads(void)
{
	int watch = watch_log();

	unload();
	expect_logged(watch, "rmmod", "sudoku: unloaded");
}

static void counts_givens(void)
{
	for (int round = 0; round < 2; round++) {
		char *cell = full_grid();
		int givens = 0, watch = watch_log();

		for (int blanks = 1 + random() % 150; blanks; blanks--)
			cell[random() % CELLS] = '0';
		if (round) {
			cell[0] = '0';
			cell[CELLS - 1] = '0';
		}
		for (int at = 0; at < CELLS; at++)
			givens += cell[at] != '0';
		if (access(PARAMETERS "puzzle", F_OK))
			fail("there should be a parameter puzzle, in " PARAMETERS);
		load(text("puzzle=%s", cell));
		expect_line("cat " PARAMETERS "puzzle", read_file(PARAMETERS "puzzle"), cell);
		expect_logged(watch, text("insmod with puzzle=%s", cell),
			      text("sudoku: loaded with %d givens", givens));
	}
}

static void refuses_bad_puzzles(void)
{
	char *grid = full_grid();
	const char *bad[][2] = {
		{ "80 digits", grid + 1 },
		{ "82 digits", text("%s7", grid) },
		{ "a letter in its last cell", text("%.80sx", grid) },
	};

	for (int i = 0; i < 3; i++)
		expect_errno(text("insmod with a puzzle that has %s", bad[i][0]),
			     try_load(text("puzzle=%s", bad[i][1])), EINVAL);
}

static const struct check checks[] = {
	{ counts_givens, "the module counts the givens of its parameter", ESSENTIAL },
	{ unloads, "it says so when it is unloaded" },
	{ refuses_bad_puzzles, "it does not load with a bad puzzle" },
	{}
};

CHECKS(step1, checks);
