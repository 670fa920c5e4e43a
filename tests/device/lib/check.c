// SPDX-License-Identifier: GPL-2.0
/* Test cases in C that print TAP. */

#include "check.h"

#include <sys/prctl.h>

#define STATUS_SKIPPED	77

static int cases, failures;

void check(const char *file, int line, const char *what, bool holds)
{
	if (holds)
		return;
	dprintf(1, "# %s:%d: not true: %s (errno: %m)\n", basename(file), line, what);
	_exit(1);
}

void check_equal(const char *file, int line, const char *what, long long got, long long want)
{
	if (got == want)
		return;
	dprintf(1, "# %s:%d: %s is %lld, not %lld (errno: %m)\n",
		basename(file), line, what, got, want);
	_exit(1);
}

void check_text(const char *file, int line, const char *got, const char *want)
{
	size_t start = 0, at;

	for (at = 0; got[at] == want[at]; at++) {
		if (!got[at])
			return;
		if (got[at] == '\n')
			start = at + 1;
	}
	dprintf(1, "# %s:%d: the text differs at byte %zu\n", basename(file), line, at);
	dprintf(1, "#  got: %.*s\n", (int)strcspn(got + start, "\n"), got + start);
	dprintf(1, "# want: %.*s\n", (int)strcspn(want + start, "\n"), want + start);
	_exit(1);
}

void skip(const char *why)
{
	dprintf(1, "ok %d - # SKIP %s\n", cases, why);
	_exit(STATUS_SKIPPED);
}

pid_t fork_child(void)
{
	pid_t pid = fork();

	CHECK(pid >= 0);
	if (!pid)
		prctl(PR_SET_PDEATHSIG, SIGKILL);
	return pid;
}

int wait_status(pid_t pid)
{
	int status;

	CHECK_EQ(TEMP_FAILURE_RETRY(waitpid(pid, &status, 0)), pid);
	return status;
}

void run_case(const char *name, void (*test)(void))
{
	char *words = strdupa(name);
	int status;
	pid_t pid;

	cases++;
	pid = fork_child();
	if (!pid) {
		test();
		_exit(0);
	}
	status = wait_status(pid);
	if (WIFEXITED(status) && WEXITSTATUS(status) == STATUS_SKIPPED)
		return;
	if (WIFSIGNALED(status))
		dprintf(1, "# it died of signal %d\n", WTERMSIG(status));
	for (char *at = words; (at = strchr(at, '_'));)
		*at = ' ';
	dprintf(1, "%s %d - %s\n", status ? "not ok" : "ok", cases, words);
	failures += !!status;
}

int done_testing(void)
{
	dprintf(1, "1..%d\n", cases);
	return !!failures;
}
