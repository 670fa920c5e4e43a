// SPDX-License-Identifier: GPL-2.0
/* Any grid and any question, through every engine. docs/fuzzing.md lists the oracles. */

#include "fuzz.h"
#include "text/reader.h"
#include "sudoku_solver.h"

#define MAX_GUESSES	20000
#define MAX_STEPS	3000	/* of the reference, which is slow */
#define MAX_LIMIT	16

/* The first byte of the input is these flags, the second the limit, and the rest cells. */
#define FLAG_MODE	0x03
#define FLAG_LIST	0x04
#define FLAG_CLASHES	0x08	/* keep the givens that clash, which most random ones do */
#define FLAG_HASTY	0x10	/* allow only a few guesses */

static struct sudoku_search search;

static bool sees(int a, int b)
{
	return a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3);
}

static void read_query(struct sudoku_query *query, const u8 *data)
{
	u8 *cell = query->puzzle.cell;

	query->mode = data[0] & FLAG_MODE;
	query->list = query->mode == SUDOKU_MODE_COUNT && (data[0] & FLAG_LIST);
	query->uncounted = query->mode == SUDOKU_MODE_SMALLEST && (data[0] & FLAG_LIST);
	query->limit = 1 + data[1] % MAX_LIMIT;
	for (int i = 0; i < SUDOKU_CELLS; i++) {
		cell[i] = data[2 + i] <= 9 ? data[2 + i] : 0;
		for (int other = 0; cell[i] && other < i && !(data[0] & FLAG_CLASHES); other++)
			if (cell[other] == cell[i] && sees(i, other))
				cell[i] = 0;
	}
}

/* Runs a search, and checks each solution that it lists. */
static void solve(const struct sudoku_query *query, const struct sudoku_engine *engine,
		  u64 max_guesses)
{
	const struct sudoku_result *result = &search.result;
	struct sudoku_grid listed[MAX_LIMIT];
	enum sudoku_progress progress;
	u64 count = 0;

	sudoku_search_start(&search, query, engine, max_guesses);
	while ((progress = sudoku_search_slice(&search)) != SUDOKU_FINISHED) {
		if (progress != SUDOKU_LISTED)
			continue;
		require(count < query->limit && grid_solves(&result->solution, &query->puzzle));
		for (u64 i = 0; i < count; i++)
			require(!same_grid(&listed[i], &result->solution));
		listed[count++] = result->solution;
	}
	require(count == (query->list ? result->count : 0));
	require(result->guesses <= max_guesses && result->frames <= SUDOKU_MAX_FRAMES);
}

static bool has_solution(const struct sudoku_result *result)
{
	return result->status == SUDOKU_SOLVED || result->status == SUDOKU_MULTIPLE;
}

static void check_with_reference(const struct sudoku_query *query,
				 const struct sudoku_result *result)
{
	u64 limit = query->mode == SUDOKU_MODE_COUNT ? query->limit :
		    query->mode == SUDOKU_MODE_ANY ? 1 : 2;
	struct sudoku_grid smallest;
	u64 count;

	require((result->status == SUDOKU_INVALID) == !grid_is_consistent(&query->puzzle));
	if (result->status == SUDOKU_INVALID || result->status == SUDOKU_GAVE_UP)
		return;
	require(!has_solution(result) || grid_solves(&result->solution, &query->puzzle));

	count = reference_count(&query->puzzle, limit, MAX_STEPS, &smallest);
	if (count == REFERENCE_GAVE_UP)
		return;
	require(result->count == count || (query->uncounted && result->count == 1));
	require(has_solution(result) == (count > 0));
	require((result->status == SUDOKU_MULTIPLE) ==
		(query->mode == SUDOKU_MODE_UNIQUE && count > 1));
	if (count && query->mode == SUDOKU_MODE_SMALLEST)
		require(same_grid(&result->solution, &smallest));
}

static void check_answer(const struct sudoku_query *query, const struct sudoku_result *result,
			 enum sudoku_layout layout)
{
	struct sudoku_item item = { .line = U64_MAX, .query = *query, .layout = layout };
	char text[SUDOKU_ANSWER_MAX];
	size_t len = sudoku_format_result(text, &item, result);

	require(len && len <= sizeof(text) && text[len - 1] == '\n');
	while (len--)
		require(text[len] == '\n' || (text[len] >= ' ' && text[len] <= '~'));
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	const struct sudoku_result *result = &search.result;
	const struct sudoku_engine *engine;
	struct sudoku_result first = {};
	struct sudoku_query query;

	if (size < 2 + SUDOKU_CELLS)
		return 0;
	read_query(&query, data);
	for (unsigned int i = 0; (engine = sudoku_engine_get(i)); i++) {
		solve(&query, engine, data[0] & FLAG_HASTY ? 1 + data[1] : MAX_GUESSES);
		if (!i)
			first = *result;
		require(result->status == first.status && result->count == first.count);
		require(result->guesses == first.guesses);
		require(!has_solution(result) || same_grid(&result->solution, &first.solution));
	}
	check_with_reference(&query, &first);
	check_answer(&query, &first, data[0] >> 6);
	return 0;
}
