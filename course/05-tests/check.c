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

/* Returns what KUnit printed if a case failed, or else NULL. */
static char *failure(const char *module, const char *parameters)
{
	int watch = watch_log(), error;
	char *log;

	allow_seconds(30);
	error = try_load_file(module, parameters);
	if (error == EBADF)
		fail("there is no solver_test.c");
	if (error)
		fail("the module with your tests did not load: %s", error_name(error));
	log = new_in_log(watch);
	try_unload_name(module);
	if (!strstr(log, "# Subtest:"))
		fail("no KUnit suite ran: kunit_test_suite() must register one");
	return strstr(log, "not ok ") ? strstr(log, "# Subtest:") : NULL;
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

static void catch_broken_solvers(void)
{
	for (int i = 0, first = random() % FLAWS; i < FLAWS; i++) {
		int flaw = (first + i) % FLAWS;

		if (flaw && !failure("referee_test", text("flaw=%d", flaw)))
			fail("they all pass on a solver that %s", flaws[flaw]);
	}
}

static const struct check checks[] = {
	{ pass_on_right_solvers, "your tests pass on right solvers" },
	{ catch_broken_solvers, "your tests catch each broken solver" },
	{}
};

STEP(5, checks)
