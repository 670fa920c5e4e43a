// SPDX-License-Identifier: GPL-2.0
/* No slow input: the finds of bench/climb.c, and the restarts that cure them. */

#include "engines.h"

#define SHUFFLES	10
#define GUESS_BOUND	4000

static const char * const solvable[] = {
	/* Each takes over 20,000 guesses without careful ones. */
	"..............9..........7...........15......974.........9.4....2......4...7....5",
	".......9..5...9..........7............5......974.........9.4.6..2..........7....5",
	/* These are among the slowest with them. */
	".46........................6..........5...4.6...56...1....7.1..3........89....6.4",
	".86......4.........................6..........9..7..81.184...6..........23.....18",
	"8...3....5...8...........9...................974....8....9.4...............7..9..",
	".3........5...9..........7........3..........974.........9.4.8..2........9.7....5",
	"........6....3........21..........7..87592.....94..5............78...1...9...8...",
	/* These trap a search that does not learn from its dead ends. */
	"..4.6......7.....................8........6.........7............................",
	"...68....2......19.....5.6........73......1.2.2.............8.4......6...........",
	"...................34.5..........................................................",
	"............46.8....5...1.......5....4..............1..8.....4..........56.8...3.",
	"....7..6.3......5.......7......4.6........57...2........1.......2................",
	".26.....143..........65...76.............5...7.5..............................4..",
	"..........3..1..9...8..........4..3.......................56..9.............9.65.",
	"...4...76......9...76....1.6....1427.....9........7......9..........6.....9......",
	".......7.9......3......9....6.....98......4.............4..6..........4........8.",
};

static const char * const unsolvable[] = {
	/* Each takes over 6,000 guesses without careful ones. */
	".5..8..6.........4.63..71....59....8.364.................6.35....................",
	"3...65............5.6..3...........5.1.....9.64......3.....4...23......6.........",
	"....68.....2....9......5.1....192...........7......4...2.4.........2......9....2.",
	/* These are the slowest with them. */
	".3...........5....56......1..............8......635........9...3...4....65.12....",
	"478..........................97.......7.......3684....2............7......348..2.",
	".2.3......6....9.5.....4......2..7.6............6.7..2.7.1..........6.......5.4..",
	".....49.5...5.94.............9...781..5....9...4..6.2....1..........2............",
	/* These trap a search that does not learn from its dead ends. */
	"12534..............34.251........................................................",
	"123546789546.....................5........6.............8......4..............4..",
	"3...........46.8....5...1.......5....4..............1..8.....4..........56.8...3.",
	"123645789456...............6..........4......3.........1.........................",
};

static void expect_quick_verdict(struct kunit *test, const char *text, enum sudoku_status status)
{
	struct solver_test *t = test->priv;
	struct sudoku_grid puzzle;

	t->max_guesses = GUESS_BOUND;
	grid_from_text(&puzzle, text);
	for (int i = 0; i <= SHUFFLES; i++) {
		const struct sudoku_result *result = solve(t, &puzzle, SUDOKU_MODE_SMALLEST, 0);

		KUNIT_EXPECT_EQ_MSG(test, result->status, status, "%s, shuffle %d", text, i);
		if (status == SUDOKU_SOLVED)
			KUNIT_EXPECT_TRUE(test, grid_solves(&result->solution, &puzzle));
		random_equivalent(&t->seed, &puzzle);
	}
}

static void solvable_traps(struct kunit *test)
{
	for (int i = 0; i < ARRAY_SIZE(solvable); i++)
		expect_quick_verdict(test, solvable[i], SUDOKU_SOLVED);
}

static void unsolvable_traps(struct kunit *test)
{
	for (int i = 0; i < ARRAY_SIZE(unsolvable); i++)
		expect_quick_verdict(test, unsolvable[i], SUDOKU_UNSOLVABLE);
}

/* The reference would need hours, so ask after each smaller digit in each cell. */
static void trap_solutions_are_smallest(struct kunit *test)
{
	struct solver_test *t = test->priv;
	struct sudoku_grid prefix, solution;

	for (int i = 0; i < ARRAY_SIZE(solvable); i++) {
		const struct sudoku_result *result;

		grid_from_text(&prefix, solvable[i]);
		result = solve(t, &prefix, SUDOKU_MODE_SMALLEST, 0);
		KUNIT_ASSERT_EQ(test, result->status, SUDOKU_SOLVED);
		solution = result->solution;
		KUNIT_ASSERT_TRUE(test, grid_solves(&solution, &prefix));

		for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
			if (prefix.cell[cell])
				continue;
			/* Only a proof will do: a search that gave up has found none either. */
			while (++prefix.cell[cell] < solution.cell[cell]) {
				enum sudoku_status none = grid_is_consistent(&prefix) ?
							  SUDOKU_UNSOLVABLE : SUDOKU_INVALID;

				result = solve(t, &prefix, SUDOKU_MODE_ANY, 0);
				KUNIT_ASSERT_EQ_MSG(test, result->status, none, "%s", solvable[i]);
			}
		}
	}
}

/* Takes one step at a time, and makes a restart due at every eighth or so. */
static const struct sudoku_result *solve_restarting(struct solver_test *t,
						    const struct sudoku_query *query)
{
	struct sudoku_engine stepwise = *t->engine;

	stepwise.slice = 1;
	sudoku_search_start(&t->search, query, &stepwise, AMPLE_GUESSES);
	t->search.memo = &t->memo;
	while (sudoku_search_slice(&t->search) != SUDOKU_FINISHED)
		if (!random_below(&t->seed, 8))
			t->search.restart_at = 0;
	return &t->search.result;
}

static void restarts_keep_answers_exact(struct kunit *test)
{
	struct solver_test *t = test->priv;
	struct sudoku_query query = { .limit = AMPLE_GUESSES };
	unsigned int restarted = 0;
	struct sudoku_grid smallest;

	for (int i = 0; i < 40; i++) {
		u64 count;

		/* Searches start in reading order or not, by the number of givens. */
		random_puzzle(&t->seed, &query.puzzle, i % 4 ? 30 : 26);
		count = reference_count(&query.puzzle, query.limit, 200000, &smallest);
		if (count == REFERENCE_GAVE_UP)
			continue;
		query.mode = SUDOKU_MODE_COUNT;
		KUNIT_ASSERT_EQ(test, solve_restarting(t, &query)->count, count);
		restarted += t->search.stuck_before;
		query.mode = SUDOKU_MODE_SMALLEST;
		solve_restarting(t, &query);
		KUNIT_ASSERT_TRUE(test, same_grid(&t->search.result.solution, &smallest));
	}
	KUNIT_EXPECT_GE(test, restarted, 20);
}

/* A long search must not wrap the weights round: the latest dead end still wins. */
static void weights_stay_in_range(struct kunit *test)
{
	const struct sudoku_candidates old = sudoku_candidates_at(0, BIT(0));
	const struct sudoku_candidates new = sudoku_candidates_at(80, BIT(8));
	struct solver_test *t = test->priv;
	struct sudoku_frame *frame = &t->search.stack[0];
	struct sudoku_weights *weights = &t->search.weights;

	t->engine = sudoku_engine_find("scalar");
	t->engine->load(&frame->board, &(struct sudoku_grid){});
	t->engine->deduce(frame, &frame->board, (struct sudoku_candidates){});
	sudoku_weights_init(weights);
	for (int i = 0; i < 1000; i++) {
		struct sudoku_candidates culprit = i / 100 % 2 ? new : old, choice;
		u32 cells[BANDS] = {};

		cells[culprit.band] = BIT(culprit.bit);
		sudoku_weights_add(weights, culprit, cells);
		choice = sudoku_weights_choose(weights, frame);
		if (i % 100 >= 10)
			KUNIT_ASSERT_EQ(test, memcmp(&choice, &culprit, sizeof(choice)), 0);
	}
}

/* Likewise: a cell that has a part in every dead end stays ahead, and fades once it has none. */
static void dead_end_counts_stay_in_range(struct kunit *test)
{
	struct sudoku_dead_ends dead_ends = {};

	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		struct sudoku_candidates at = sudoku_candidates_at(cell, 0);
		u32 cells[BANDS] = {};

		cells[at.band] = BIT(at.bit);
		for (int i = 0; i < 300; i++) {
			sudoku_dead_ends_add(&dead_ends, cells);
			if (i >= 32)
				KUNIT_ASSERT_GE(test, dead_ends.at[at.band][at.bit], 16);
		}
		dead_ends.at[at.band][at.bit] = 0;
		KUNIT_ASSERT_NULL(test, memchr_inv(dead_ends.at, 0, sizeof(dead_ends.at)));
		dead_ends.at[at.band][at.bit] = 32;
	}
}

static void the_latest_open_culprit_comes_first(struct kunit *test)
{
	struct solver_test *t = test->priv;
	struct sudoku_frame *frame = &t->search.stack[0];
	struct sudoku_dead_ends dead_ends = {};
	struct sudoku_grid grid = {};
	int newest = 40, kept = 3;

	/* Of the culprits, the two latest are no choice: one's cell is given, and one's digit. */
	grid.cell[newest] = 1;
	t->engine = sudoku_engine_find("scalar");
	t->engine->load(&frame->board, &grid);
	t->engine->deduce(frame, &frame->board, (struct sudoku_candidates){});
	for (int cell = 0; cell <= newest; cell++) {
		int digit = cell >= newest - 1 ? 1 : 2;

		sudoku_dead_ends_blame(&dead_ends, sudoku_candidates_at(cell, BIT(digit - 1)));
	}
	sudoku_dead_ends_keep(&dead_ends, kept);
	KUNIT_EXPECT_EQ(test, sudoku_candidates_cell(sudoku_dead_ends_culprit(&dead_ends, frame)),
			newest - 2);
	sudoku_dead_ends_keep(&dead_ends, kept - 1);
	KUNIT_EXPECT_FALSE(test, sudoku_dead_ends_culprit(&dead_ends, frame).digits);
}

static struct kunit_case traps_cases[] = {
	ENGINE_CASE(solvable_traps),
	ENGINE_CASE(unsolvable_traps),
	ENGINE_CASE(trap_solutions_are_smallest),
	ENGINE_CASE(restarts_keep_answers_exact),
	KUNIT_CASE(weights_stay_in_range),
	KUNIT_CASE(dead_end_counts_stay_in_range),
	KUNIT_CASE(the_latest_open_culprit_comes_first),
	{}
};

static struct kunit_suite traps_suite = {
	.name = "sudoku_solver_traps",
	.init = solver_test_init,
	.test_cases = traps_cases,
};

kunit_test_suite(traps_suite);
