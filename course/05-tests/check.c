// SPDX-License-Identifier: GPL-2.0
#include "check.h"

#include "referee/flaws.h"

static const char *const flaws[FLAWS] = {
	[IGNORES_BOXES] = "lets a digit repeat in a box",
	[IGNORES_COLUMNS] = "lets a digit repeat in a column",
	[LEAVES_A_CELL] = "leaves one cell empty",
	[CHANGES_GIVENS] = "returns a valid grid, but changes the givens",
	[NEVER_BACKTRACKS] = "never takes back a guess, so that it can solve only easy puzzles",
	[NEVER_GIVES_UP] = "says SOLVER_SOLVED when its search has failed",
	[TRUSTS_GIVENS] = "does not notice givens that clash",
};

/* The driver may export the same names as the solver that is linked with the tests. */
static char *failure(const char *module, const char *parameters)
{
	if (is_loaded())
		unload();
	return failing_kunit_log(module, module, parameters);
}

static void pass_on_right_solvers(void)
{
	char *log = failure("own_test", "");

	if (log)
		fail("they fail on your own solver:\n%s", log);
	log = failure("referee_test", "");
	if (log)
		fail("they fail on another solver, which keeps every promise of solver.h:\n%s",
		     log);
}

static void catch(enum flaw first, enum flaw last)
{
	for (enum flaw flaw = first; flaw <= last; flaw++)
		if (!failure("referee_test", text("flaw=%d", flaw)))
			fail("they all pass on a solver that %s", flaws[flaw]);
}

static void catch_wrong_grids(void)
{
	catch(IGNORES_BOXES, LEAVES_A_CELL);
}

static void catch_wrong_searches(void)
{
	catch(CHANGES_GIVENS, NEVER_BACKTRACKS);
}

static void catch_wrong_verdicts(void)
{
	catch(NEVER_GIVES_UP, TRUSTS_GIVENS);
}

static const struct check checks[] = {
	{ pass_on_right_solvers, "your tests pass on right solvers", ESSENTIAL },
	{ catch_wrong_grids, "they catch a solver whose grids break the rules", ESSENTIAL },
	{ catch_wrong_searches, "they catch one that solves another puzzle, or only easy ones" },
	{ catch_wrong_verdicts, "they catch one that says SOLVER_SOLVED when it should not" },
	{}
};

CHECKS(step5, checks);
