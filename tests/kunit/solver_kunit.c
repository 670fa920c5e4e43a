// SPDX-License-Identifier: GPL-2.0
/* Every engine against the naive reference, on seeded random grids. */

#include "engines.h"

#define COUNT_LIMIT	300
#define REFERENCE_STEPS	200000

/* Checks all four modes. Returns the reference's count, which may be a give-up. */
static u64 compare(struct kunit *test, const struct sudoku_grid *puzzle)
{
	enum sudoku_status none = grid_is_consistent(puzzle) ? SUDOKU_UNSOLVABLE : SUDOKU_INVALID;
	struct solver_test *t = test->priv;
	const struct sudoku_result *result;
	struct sudoku_grid smallest;
	u64 count = reference_count(puzzle, COUNT_LIMIT, REFERENCE_STEPS, &smallest);
	enum sudoku_status status = count ? SUDOKU_SOLVED : none;

	if (count == REFERENCE_GAVE_UP)
		return count;

	result = solve(t, puzzle, SUDOKU_MODE_COUNT, COUNT_LIMIT);
	KUNIT_ASSERT_EQ(test, result->status, status);
	KUNIT_ASSERT_EQ(test, result->count, count);

	result = solve(t, puzzle, SUDOKU_MODE_SMALLEST, 0);
	KUNIT_ASSERT_EQ(test, result->status, status);
	KUNIT_ASSERT_TRUE(test, !count || same_grid(&result->solution, &smallest));

	result = solve(t, puzzle, SUDOKU_MODE_ANY, 0);
	KUNIT_ASSERT_EQ(test, result->status, status);
	KUNIT_ASSERT_TRUE(test, !count || grid_solves(&result->solution, puzzle));

	result = solve(t, puzzle, SUDOKU_MODE_UNIQUE, 0);
	KUNIT_ASSERT_EQ(test, result->status, count > 1 ? SUDOKU_MULTIPLE : status);
	KUNIT_ASSERT_TRUE(test, !count || grid_solves(&result->solution, puzzle));
	return count;
}

/* Takes givens from a full grid for as long as its solution stays the only one. */
static void minimal_puzzle(struct solver_test *t, struct sudoku_grid *puzzle)
{
	random_solution(&t->seed, puzzle);
	for (int i = 0; i < SUDOKU_CELLS; i++) {
		u8 *cell = &puzzle->cell[i * 32 % SUDOKU_CELLS];
		u8 digit = *cell;

		*cell = 0;
		if (solve(t, puzzle, SUDOKU_MODE_UNIQUE, 0)->status != SUDOKU_SOLVED)
			*cell = digit;
	}
}

static void unique_puzzles(struct kunit *test)
{
	unsigned int compared = 0, guessed = 0;
	struct solver_test *t = test->priv;
	struct sudoku_grid puzzle;

	for (int i = 0; i < 40; i++) {
		u64 count;

		minimal_puzzle(t, &puzzle);
		count = compare(test, &puzzle);
		if (count == REFERENCE_GAVE_UP)
			continue;
		KUNIT_ASSERT_EQ(test, count, 1);
		compared++;
		guessed += t->search.result.guesses > 0;
	}
	KUNIT_EXPECT_GE(test, compared, 10);
	KUNIT_EXPECT_GE(test, guessed, 5);
}

static void ambiguous_puzzles(struct kunit *test)
{
	struct solver_test *t = test->priv;
	struct sudoku_grid puzzle;
	unsigned int several = 0;

	for (int i = 0; i < 150; i++) {
		u64 count;

		random_puzzle(&t->seed, &puzzle, 1 + i % 50);
		count = compare(test, &puzzle);
		several += count > 1 && count != REFERENCE_GAVE_UP;
	}
	KUNIT_EXPECT_GE(test, several, 80);
}

/* One wrong given that clashes with no other. Some take guesses to refute. */
static void unsolvable_puzzles(struct kunit *test)
{
	unsigned int refuted = 0, guessed = 0;
	struct solver_test *t = test->priv;
	struct sudoku_grid puzzle, spoilt;

	for (int i = 0; i < 100; i++) {
		if (i % 4 == 0)
			minimal_puzzle(t, &puzzle);
		do {
			spoilt = puzzle;
			spoilt.cell[random_below(&t->seed, SUDOKU_CELLS)] =
				1 + random_below(&t->seed, 9);
		} while (!grid_is_consistent(&spoilt));
		if (compare(test, &spoilt) == 0) {
			refuted++;
			guessed += t->search.result.guesses > 0;
		}
	}
	KUNIT_EXPECT_GE(test, refuted, 25);
	KUNIT_EXPECT_GE(test, guessed, 2);
}

static void empty_grid(struct kunit *test)
{
	const struct sudoku_grid empty = {};

	KUNIT_EXPECT_EQ(test, compare(test, &empty), COUNT_LIMIT);
}

static void full_grids(struct kunit *test)
{
	struct solver_test *t = test->priv;
	struct sudoku_grid grid;

	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		random_solution(&t->seed, &grid);
		KUNIT_ASSERT_EQ(test, compare(test, &grid), 1);
		grid.cell[cell] = grid.cell[cell] % 9 + 1;
		KUNIT_ASSERT_EQ(test, compare(test, &grid), 0);
	}
}

/* The first unit that two cells share: the one that a clash is reported in. */
static int shared_unit(int a, int b)
{
	if (a / 9 == b / 9)
		return a / 9;
	if (a % 9 == b % 9)
		return 9 + a % 9;
	if (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3)
		return 18 + a / 27 * 3 + a % 9 / 3;
	return -1;
}

/* Every pair of cells of each of the 27 units, on a grid that has nothing else. */
static void clash_in_each_unit(struct kunit *test)
{
	struct solver_test *t = test->priv;
	u32 units_seen = 0;

	for (int pair = 0; pair < SUDOKU_CELLS * SUDOKU_CELLS; pair++) {
		int a = pair / SUDOKU_CELLS, b = pair % SUDOKU_CELLS, unit = shared_unit(a, b);
		const struct sudoku_result *result;
		struct sudoku_grid puzzle = {};
		u8 digit = 1 + random_below(&t->seed, 9);

		if (a >= b || unit < 0)
			continue;
		puzzle.cell[a] = digit;
		puzzle.cell[b] = digit;
		result = solve(t, &puzzle, SUDOKU_MODE_SMALLEST, 0);
		KUNIT_ASSERT_EQ_MSG(test, result->status, SUDOKU_INVALID, "cells %d, %d", a, b);
		KUNIT_ASSERT_EQ(test, result->guesses, 0);
		KUNIT_ASSERT_EQ(test, result->clash.digit, digit);
		KUNIT_ASSERT_EQ(test, result->clash.unit, unit);
		KUNIT_ASSERT_EQ(test, result->clash.first, a);
		KUNIT_ASSERT_EQ(test, result->clash.second, b);
		units_seen |= BIT(unit);
	}
	KUNIT_EXPECT_EQ(test, units_seen, BIT(SUDOKU_UNITS) - 1);
}

/* So a puzzle that is given up on one CPU is given up on all. */
static void same_guesses_as_scalar(struct kunit *test)
{
	struct solver_test *t = test->priv;
	const struct sudoku_engine *engine = t->engine;
	struct sudoku_result expected;
	struct sudoku_grid puzzle;

	for (int i = 0; i < 200; i++) {
		const struct sudoku_result *result;
		enum sudoku_mode mode = i % 4;

		random_puzzle(&t->seed, &puzzle, 10 + i % 21);
		if (i % 3 == 0)
			puzzle.cell[random_below(&t->seed, SUDOKU_CELLS)] = 1 + i % 9;
		t->engine = sudoku_engine_find("scalar");
		expected = *solve(t, &puzzle, mode, 50);
		t->engine = engine;
		if (expected.count)
			memset(&t->search.result.solution, 0, SUDOKU_CELLS);
		result = solve(t, &puzzle, mode, 50);
		KUNIT_ASSERT_EQ(test, result->guesses, expected.guesses);
		KUNIT_ASSERT_EQ(test, result->status, expected.status);
		KUNIT_ASSERT_EQ(test, result->count, expected.count);
		KUNIT_ASSERT_TRUE(test, same_grid(&result->solution, &expected.solution));
	}
}

/* The reference is too slow for so many solutions, so a search with no memo stands in. */
static void a_memo_saves_guesses_and_changes_no_count(struct kunit *test)
{
	struct solver_test *t = test->priv;
	u64 guesses_with = 0, guesses_without = 0;

	for (int i = 0; i < 12; i++) {
		struct sudoku_query query = { .mode = SUDOKU_MODE_COUNT };
		u64 count;

		query.limit = 500 + random_below(&t->seed, 3000);
		random_puzzle(&t->seed, &query.puzzle, 25 + i % 4);
		sudoku_search_start(&t->search, &query, t->engine, AMPLE_GUESSES);
		while (sudoku_search_slice(&t->search) != SUDOKU_FINISHED)
			cond_resched();
		count = t->search.result.count;
		guesses_without += t->search.result.guesses;
		solve(t, &query.puzzle, query.mode, query.limit);
		KUNIT_ASSERT_EQ(test, t->search.result.count, count);
		guesses_with += t->search.result.guesses;
	}
	KUNIT_EXPECT_LT(test, guesses_with, guesses_without * 3 / 4);
}

static void budget_is_exact(struct kunit *test)
{
	struct solver_test *t = test->priv;
	const struct sudoku_grid empty = {};

	for (enum sudoku_mode mode = 0; mode <= SUDOKU_MODE_COUNT; mode++) {
		u64 needed;

		t->max_guesses = AMPLE_GUESSES;
		needed = solve(t, &empty, mode, 100)->guesses;
		t->max_guesses = needed - 1;
		KUNIT_EXPECT_EQ(test, solve(t, &empty, mode, 100)->status, SUDOKU_GAVE_UP);
		KUNIT_EXPECT_EQ(test, t->search.result.guesses, needed - 1);
		t->max_guesses = needed;
		KUNIT_EXPECT_NE(test, solve(t, &empty, mode, 100)->status, SUDOKU_GAVE_UP);
	}
}

static void long_search_pauses(struct kunit *test)
{
	const struct sudoku_query query = { .mode = SUDOKU_MODE_COUNT, .limit = 5000 };
	struct solver_test *t = test->priv;
	struct sudoku_result *result = &t->search.result;
	u64 before = 0;

	sudoku_search_start(&t->search, &query, t->engine, AMPLE_GUESSES);
	while (sudoku_search_slice(&t->search) == SUDOKU_PAUSED) {
		KUNIT_ASSERT_LE(test, result->guesses - before, t->engine->slice);
		before = result->guesses;
	}
	KUNIT_EXPECT_LE(test, result->guesses - before, t->engine->slice);
	KUNIT_EXPECT_EQ(test, result->count, query.limit);
	KUNIT_EXPECT_LE(test, result->frames, SUDOKU_MAX_FRAMES);
}

static void lists_each_solution_once(struct kunit *test)
{
	struct sudoku_grid *seen = kunit_kcalloc(test, COUNT_LIMIT, sizeof(*seen), GFP_KERNEL);
	struct sudoku_query query = { .mode = SUDOKU_MODE_COUNT, .list = true };
	struct solver_test *t = test->priv;
	enum sudoku_progress progress;

	KUNIT_ASSERT_NOT_NULL(test, seen);
	for (int i = 0; i < 20; i++) {
		u64 listed = 0;

		query.limit = i % 2 ? COUNT_LIMIT : 7;
		random_puzzle(&t->seed, &query.puzzle, 30);
		sudoku_search_start(&t->search, &query, t->engine, AMPLE_GUESSES);
		while ((progress = sudoku_search_slice(&t->search)) != SUDOKU_FINISHED) {
			if (progress != SUDOKU_LISTED)
				continue;
			KUNIT_ASSERT_LT(test, listed, query.limit);
			seen[listed] = t->search.result.solution;
			KUNIT_ASSERT_TRUE(test, grid_solves(&seen[listed], &query.puzzle));
			for (u64 j = 0; j < listed; j++)
				KUNIT_ASSERT_FALSE(test, same_grid(&seen[j], &seen[listed]));
			listed++;
		}
		KUNIT_ASSERT_EQ(test, listed,
				reference_count(&query.puzzle, query.limit, U64_MAX, seen));
	}
}

static struct kunit_case solver_cases[] = {
	ENGINE_CASE(unique_puzzles),
	ENGINE_CASE(ambiguous_puzzles),
	ENGINE_CASE(unsolvable_puzzles),
	ENGINE_CASE(lists_each_solution_once),
	ENGINE_CASE(a_memo_saves_guesses_and_changes_no_count),
	{}
};

/* These need little of the slow reference, so tests/avx512 can run them in Bochs. */
static struct kunit_case quick_cases[] = {
	ENGINE_CASE(empty_grid),
	ENGINE_CASE(full_grids),
	ENGINE_CASE(clash_in_each_unit),
	ENGINE_CASE(same_guesses_as_scalar),
	ENGINE_CASE(budget_is_exact),
	ENGINE_CASE(long_search_pauses),
	{}
};

static struct kunit_suite solver_suite = {
	.name = "sudoku_solver",
	.init = solver_test_init,
	.test_cases = solver_cases,
};

static struct kunit_suite quick_suite = {
	.name = "sudoku_solver_quick",
	.init = solver_test_init,
	.test_cases = quick_cases,
};

kunit_test_suites(&solver_suite, &quick_suite);
