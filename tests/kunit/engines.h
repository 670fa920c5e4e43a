/* SPDX-License-Identifier: GPL-2.0 */
/* Running a case once on each engine. */
#ifndef SUDOKU_TEST_ENGINES_H
#define SUDOKU_TEST_ENGINES_H

#include <kunit/test.h>
#include <linux/sched.h>

#include "sudoku_solver.h"
#include "reference.h"

#define AMPLE_GUESSES	10000000

static const char * const engine_names[] = {
	"scalar",
#if defined(CONFIG_X86_64)
	"avx2", "avx512",
#elif defined(CONFIG_ARM64)
	"neon",
#endif
};

static inline void engine_describe(const char * const *name, char *description)
{
	strscpy(description, *name, KUNIT_PARAM_DESC_SIZE);
}

KUNIT_ARRAY_PARAM(engine, engine_names, engine_describe);
#define ENGINE_CASE(function)	KUNIT_CASE_PARAM(function, engine_gen_params)

/* What a case finds in test->priv. */
struct solver_test {
	struct sudoku_search search;
	struct sudoku_memo memo;
	const struct sudoku_engine *engine;
	u64 max_guesses;
	u64 seed;
};

static inline int solver_test_init(struct kunit *test)
{
	const char * const *name = test->param_value;
	struct solver_test *t = kunit_kmalloc(test, sizeof(*t), GFP_KERNEL);

	if (!t)
		return -ENOMEM;
	/* A search must not count on what it finds in its memory. */
	memset(t, 0xa5, sizeof(*t));
	t->engine = name ? sudoku_engine_find(*name) : sudoku_engine_get(0);
	if (name && !t->engine)
		kunit_skip(test, "this CPU has no %s", *name);
	t->max_guesses = AMPLE_GUESSES;
	t->seed = 1;
	test->priv = t;
	return 0;
}

static inline const struct sudoku_result *
solve(struct solver_test *t, const struct sudoku_grid *puzzle, enum sudoku_mode mode, u64 limit)
{
	const struct sudoku_query query = { .puzzle = *puzzle, .mode = mode, .limit = limit };

	sudoku_search_start(&t->search, &query, t->engine, t->max_guesses);
	t->search.memo = &t->memo;
	do {
		cond_resched();
	} while (sudoku_search_slice(&t->search) != SUDOKU_FINISHED);
	return &t->search.result;
}

#endif /* SUDOKU_TEST_ENGINES_H */
