// SPDX-License-Identifier: GPL-2.0
/*
 * The generate command.
 *
 * Draft number n of a seed starts as a random full grid. Its cells are visited
 * in random order, and each is blanked unless that allows a second solution.
 * Blanking more can only add solutions, so what is left is minimal. With a
 * symmetry, a cell and its images (an orbit) go or stay together. Unless that is
 * minimal enough, the draft is dropped if a single given could still go. It is
 * dropped too if its rating is not one that was asked for.
 *
 * What a seed gives is a promise. It depends on the random numbers, the order
 * in which they are used, smallest solutions and verdicts: never on an engine,
 * on the size of a batch, or on which solution a search meets first.
 *
 * All the drafts of a batch advance together, one question each for an ioctl.
 */
#include <string.h>

#include "commands.h"
#include "tools/output/json.h"

/* Some ratings are so rare that nobody would wait for one. */
#define MISSES_MAX	1000000

enum stage { STAGE_DIGGING, STAGE_CHECKING, STAGE_MINIMAL, STAGE_DROPPED };

/**
 * struct draft - a puzzle in the making
 * @random: the state of its own random numbers
 * @solution: the full grid
 * @puzzle: the givens that are left; they always have one solution
 * @order: the orbits, in the order of their visits
 * @stage: what is being done to it
 * @next: the first orbit of @order that is undecided; in %STAGE_CHECKING, a cell
 * @tried: the open question blanks the orbits from @next up to this one
 * @too_far: blanking from @next up to this one is known to fail, or 0
 * @rating: under --difficulty
 */
struct draft {
	u64 random;
	u8 solution[SUDOKU_CELLS];
	u8 puzzle[SUDOKU_CELLS];
	u8 order[SUDOKU_CELLS];
	enum stage stage;
	unsigned int next, tried, too_far;
	int rating;
};

struct batch {
	u64 first;
	struct draft drafts[BATCH_MAX];
	struct sudoku_job jobs[BATCH_MAX];
};

static u8 image[SUDOKU_CELLS];		/* where the symmetry takes each cell */
static u8 orbits[SUDOKU_CELLS];		/* the first cell of each orbit */
static unsigned int nr_orbits;

static u64 taken;
static _Atomic u64 printed;

/* SplitMix64, by Steele, Lea and Flood. */
static u64 random_next(u64 *state)
{
	u64 z = *state += 0x9e3779b97f4a7c15;

	z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
	z = (z ^ z >> 27) * 0x94d049bb133111eb;
	return z ^ z >> 31;
}

static void shuffle(u8 *array, unsigned int nr, u64 *state)
{
	for (; nr > 1; nr--) {
		unsigned int pick = (random_next(state) >> 32) * nr >> 32;
		u8 last = array[nr - 1];

		array[nr - 1] = array[pick];
		array[pick] = last;
	}
}

static unsigned int find_image(unsigned int row, unsigned int column)
{
	switch (options.symmetry) {
	case SYMMETRY_ROTATE180:
		return (8 - row) * 9 + 8 - column;
	case SYMMETRY_ROTATE90:
		return column * 9 + 8 - row;
	case SYMMETRY_MIRROR:
		return row * 9 + 8 - column;
	case SYMMETRY_FLIP:
		return (8 - row) * 9 + column;
	case SYMMETRY_DIAGONAL:
		return column * 9 + row;
	default:
		return row * 9 + column;
	}
}

static void find_orbits(void)
{
	bool seen[SUDOKU_CELLS] = { };

	for (int cell = 0; cell < SUDOKU_CELLS; cell++)
		image[cell] = find_image(cell / 9, cell % 9);

	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		if (!seen[cell])
			orbits[nr_orbits++] = cell;
		for (int other = cell; !seen[other]; other = image[other])
			seen[other] = true;
	}
}

/* The boxes on the diagonal share no row or column, and can always be completed. */
static void seed_grid(struct draft *draft, u64 number, u8 *cells)
{
	u64 state = options.seed;

	state = random_next(&state) + number;
	draft->random = random_next(&state);

	memset(cells, 0, SUDOKU_CELLS);
	for (int box = 0; box < 3; box++) {
		u8 digits[] = { 1, 2, 3, 4, 5, 6, 7, 8, 9 };

		shuffle(digits, 9, &draft->random);
		for (int i = 0; i < 9; i++)
			cells[box * 30 + i / 3 * 9 + i % 3] = digits[i];
	}
}

/* Picks an order of the rows or columns that keeps each box together. */
static void shuffle_lines(u8 *lines, u64 *state)
{
	u8 bands[] = { 0, 1, 2 };

	shuffle(bands, 3, state);
	for (int i = 0; i < 9; i++)
		lines[i] = bands[i / 3] * 3 + i % 3;
	for (int i = 0; i < 9; i += 3)
		shuffle(lines + i, 3, state);
}

/* A smallest solution has its low digits first; the shuffle hides that. */
static void start_draft(struct draft *draft, const u8 *grid)
{
	u8 digits[] = { 1, 2, 3, 4, 5, 6, 7, 8, 9 }, rows[9], columns[9];

	shuffle(digits, 9, &draft->random);
	shuffle_lines(rows, &draft->random);
	shuffle_lines(columns, &draft->random);
	for (int cell = 0; cell < SUDOKU_CELLS; cell++)
		draft->solution[cell] = digits[grid[rows[cell / 9] * 9 + columns[cell % 9]] - 1];
	memcpy(draft->puzzle, draft->solution, SUDOKU_CELLS);

	memcpy(draft->order, orbits, nr_orbits);
	shuffle(draft->order, nr_orbits, &draft->random);
	draft->stage = STAGE_DIGGING;
	draft->next = 0;
	draft->too_far = 0;
}

/*
 * If several orbits can go at once, each could have gone in its turn. So take
 * long strides while most can, and bisect one that fails. This saves questions
 * and does not change the outcome.
 */
static unsigned int choose_stride(const struct draft *draft)
{
	unsigned int easy = nr_orbits * 2 / 3;

	if (draft->too_far)
		return (draft->too_far - draft->next) / 2;
	return draft->next + 2 < easy ? (easy - draft->next) / 2 : 1;
}

static void write_question(struct draft *draft, u8 *cells)
{
	memcpy(cells, draft->puzzle, SUDOKU_CELLS);
	if (draft->stage == STAGE_CHECKING) {
		cells[draft->next] = 0;
		return;
	}
	draft->tried = draft->next + choose_stride(draft);
	for (unsigned int i = draft->next; i < draft->tried; i++)
		for (int cell = draft->order[i]; cells[cell]; cell = image[cell])
			cells[cell] = 0;
}

static bool checks_each_given(void)
{
	return options.symmetry != SYMMETRY_NONE && !options.by_groups;
}

static void check_from(struct draft *draft, unsigned int cell)
{
	while (cell < SUDOKU_CELLS && !draft->puzzle[cell])
		cell++;
	draft->next = cell;
	draft->stage = cell < SUDOKU_CELLS ? STAGE_CHECKING : STAGE_MINIMAL;
}

static void dig(struct draft *draft, const struct sudoku_job *job)
{
	if (job->status == SUDOKU_SOLVED) {
		memcpy(draft->puzzle, job->puzzle, SUDOKU_CELLS);
		draft->next = draft->tried;
	} else {
		draft->too_far = draft->tried;
	}
	if (draft->too_far == draft->next + 1) {
		draft->next++;		/* that orbit stays */
		draft->too_far = 0;
	}
	if (draft->next == nr_orbits)
		check_from(draft, checks_each_given() ? 0 : SUDOKU_CELLS);
}

static void read_answer(struct draft *draft, const struct sudoku_job *job)
{
	if (draft->stage == STAGE_DIGGING)
		dig(draft, job);
	else if (job->status == SUDOKU_SOLVED)
		draft->stage = STAGE_DROPPED;
	else
		check_from(draft, draft->next + 1);
}

/* To go on without a verdict would change what the seed gives. */
static void ask(struct channel *channel, enum sudoku_mode mode,
		struct sudoku_job *jobs, unsigned int nr)
{
	solve_jobs(channel, mode, SUDOKU_DEFAULT_LIMIT, jobs, nr);
	for (struct sudoku_job *job = jobs; job < jobs + nr; job++) {
		if (job->status == SUDOKU_GAVE_UP)
			die(EXIT_GAVE_UP, "the device gave up: raise its max_guesses parameter");
		if (job->status != SUDOKU_SOLVED && job->status != SUDOKU_MULTIPLE)
			die(EXIT_SYSTEM, "the device found no solution where there is one");
	}
}

static unsigned int take(void *data, unsigned int max)
{
	struct batch *batch = data;
	/* If no draft is dropped, the number is known. */
	bool exact = !checks_each_given() && !options.rated;
	unsigned int nr = max;

	if (printed == options.number)
		return 0;
	if (exact)
		nr = min_t(u64, nr, options.number - taken);
	batch->first = taken;
	taken += nr;
	return nr;
}

static void rate_draft(struct draft *draft)
{
	struct sudoku_grid puzzle;

	memcpy(puzzle.cell, draft->puzzle, SUDOKU_CELLS);
	draft->rating = human_rate(&puzzle, min(options.difficulty.most, RATING_LAST)).value;
	if (draft->rating < options.difficulty.least || draft->rating > options.difficulty.most)
		draft->stage = STAGE_DROPPED;
}

static void work(void *data, unsigned int nr, struct channel *channel)
{
	struct batch *batch = data;
	struct draft *open[BATCH_MAX];
	unsigned int i, left;

	for (i = 0; i < nr; i++) {
		open[i] = &batch->drafts[i];
		seed_grid(open[i], batch->first + i, batch->jobs[i].puzzle);
	}
	ask(channel, SUDOKU_MODE_SMALLEST, batch->jobs, nr);
	for (i = 0; i < nr; i++)
		start_draft(open[i], batch->jobs[i].solution);

	for (; nr; nr = left) {
		for (i = 0; i < nr; i++)
			write_question(open[i], batch->jobs[i].puzzle);
		ask(channel, SUDOKU_MODE_UNIQUE, batch->jobs, nr);

		for (i = 0, left = 0; i < nr; i++) {
			read_answer(open[i], &batch->jobs[i]);
			if (open[i]->stage < STAGE_MINIMAL)
				open[left++] = open[i];
			else if (open[i]->stage == STAGE_MINIMAL && options.rated)
				rate_draft(open[i]);
		}
	}
}

static void print_draft(const struct draft *draft)
{
	char puzzle[SUDOKU_CELLS + 1] = "";

	if (!options.json) {
		sudoku_write_plain(puzzle, draft->puzzle);
		puts(puzzle);
		return;
	}
	json_open_line();
	json_cells("puzzle", draft->puzzle);
	json_cells("solution", draft->solution);
	if (options.rated)
		json_rating(draft->rating);
	json_close_line();
}

static void emit(void *data, unsigned int nr, struct channel *channel)
{
	struct batch *batch = data;
	static u64 misses;

	for (unsigned int i = 0; i < nr && printed < options.number; i++) {
		if (batch->drafts[i].stage == STAGE_MINIMAL) {
			print_draft(&batch->drafts[i]);
			progress_add(++printed);
			misses = 0;
		} else if (options.rated && ++misses == MISSES_MAX) {
			die(EXIT_GAVE_UP, "gave up: none of %d puzzles had that difficulty",
			    MISSES_MAX);
		}
	}
}

void generate(void)
{
	static const struct pipeline pipeline = {
		.batch_size = sizeof(struct batch),
		.take = take,
		.work = work,
		.emit = emit,
	};

	find_orbits();
	progress_start(options.number);
	pipeline_run(&pipeline);
}
