// SPDX-License-Identifier: GPL-2.0
/* Number n is one puzzle, its digits renamed by the n-th of the 9! permutations. */

#include "numbered.h"

/* The first of puzzles.txt, renamed so that row 1 of its solution is in order. */
static const char puzzle[] =
	"1...56...5...2.6..7..98....91..4.8...6.........2..156.....6...2..7...49.2......7.\n";
static const char solution[] =
	"123456789598127643746983215915642837364578921872391564481769352637215498259834176\n";

static void rename_digits(char *line, const char *model, unsigned int number)
{
	char unused[] = "123456789", names[9];

	for (int i = 0; i < 9; i++) {
		unsigned int pick = number % (9 - i);

		number /= 9 - i;
		names[i] = unused[pick];
		unused[pick] = unused[8 - i];
	}
	for (int i = 0; i < LINE; i++)
		line[i] = model[i] >= '1' ? names[model[i] - '1'] : model[i];
}

static char *lines(const char *model, unsigned int first, unsigned int count)
{
	char *text = malloc(count * LINE + 1);

	CHECK(text);
	for (unsigned int i = 0; i < count; i++)
		rename_digits(text + i * LINE, model, first + i);
	text[count * LINE] = 0;
	return text;
}

char *puzzles(unsigned int first, unsigned int count)
{
	return lines(puzzle, first, count);
}

char *answers(unsigned int first, unsigned int count)
{
	return lines(solution, first, count);
}

int number_of(const char *line)
{
	char unused[] = "123456789", expected[LINE];
	int number = 0, weight = 1;

	for (int i = 0; i < 9; i++) {
		char *pick = memchr(unused, line[i], 9 - i);

		if (!pick)
			return -1;
		number += (pick - unused) * weight;
		weight *= 9 - i;
		*pick = unused[8 - i];
	}
	rename_digits(expected, solution, number);
	return strncmp(line, expected, LINE) ? -1 : number;
}

static void to_cells(__u8 *cells, const char *model, unsigned int number)
{
	char line[LINE];

	rename_digits(line, model, number);
	for (int i = 0; i < SUDOKU_CELLS; i++)
		cells[i] = line[i] == '.' ? 0 : line[i] - '0';
}

/* What the kernel has to fill in starts as junk. */
void fill_jobs(struct sudoku_job *jobs, unsigned int first, unsigned int count)
{
	memset(jobs, 0xff, count * sizeof(*jobs));
	for (unsigned int i = 0; i < count; i++)
		to_cells(jobs[i].puzzle, puzzle, first + i);
}

bool jobs_are_solved(const struct sudoku_job *jobs, unsigned int first, unsigned int count)
{
	__u8 cells[SUDOKU_CELLS];

	for (unsigned int i = 0; i < count; i++) {
		to_cells(cells, solution, first + i);
		if (jobs[i].status != SUDOKU_SOLVED || jobs[i].count != 1 || jobs[i].reserved ||
		    memcmp(jobs[i].solution, cells, sizeof(cells)))
			return false;
	}
	return true;
}
