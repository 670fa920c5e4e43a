// SPDX-License-Identifier: GPL-2.0
/* The checks of the labs. Most are scripts, which print TAP. */

#include "check.h"

static void run_script(const char *name, const char *preamble)
{
	char line[1024], *failure = NULL;
	bool has_plan = false;
	FILE *output;

	allow_seconds(600);
	waiting_for("%s to end", name);
	output = popen(text("TMPDIR=/tmp bash %s 2>&1", name), "r");
	while (fgets(line, sizeof(line), output)) {
		tell("output", line);
		has_plan |= !strncmp(line, "1..", 3);
		if (!failure && !strncmp(line, "not ok ", 7))
			failure = strdup(strstr(line, " - ") + 3);
	}
	if (pclose(output) || failure || !has_plan)
		fail("%sthis check fails: %s", preamble, failure ?: "it runs to its end");
}

static void bug_is_gone(void)
{
	run_script("check.sh", "");
}

static void device_works(void)
{
	run_script("works.sh", "the change broke the device, so ");
	unload();
}

static const struct check scripts[] = {
	{ bug_is_gone, "the bug is gone", ESSENTIAL },
	{ device_works, "the device still works", ESSENTIAL },
	{}
};

CHECKS(lab, scripts);

/* @driver is the copy's, or the project's with or without the bug. Each has the copy's suite. */
static char *failure_on(const char *driver)
{
	char *log;

	unload();
	expect_errno(text("insmod %s.ko", driver), try_load_file(driver, ""), 0);
	log = failing_kunit_log(text("%s_kunit", driver), "sudoku_kunit", "");
	unload();
	return log;
}

static void suite_passes(void)
{
	char *log = failure_on("sudoku");

	if (log)
		fail("a KUnit case fails:\n%s", log);
}

static void suite_finds_the_bug(void)
{
	if (!failure_on("buggy"))
		fail("no KUnit case fails on the module with the bug");
}

static void suite_finds_only_that(void)
{
	char *log = failure_on("right");

	if (log)
		fail("a KUnit case fails on the project's own module too:\n%s", log);
}

static const struct check suite[] = {
	{ suite_passes, "your KUnit cases pass", ESSENTIAL },
	{ suite_finds_the_bug, "one of them finds the bug", ESSENTIAL },
	{ suite_finds_only_that, "they pass on a right driver", ESSENTIAL },
	{}
};

CHECKS(suite, suite);
