// SPDX-License-Identifier: GPL-2.0
/* Test cases in C, whose results kselftest.h counts and prints. */

#include "check.h"

#include <sys/mman.h>
#include <sys/prctl.h>

#include "kselftest.h"

#define REASON_SIZE	128

/* Shared with the process of a case, which leaves here why it was skipped. */
static char *reason;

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
	if (!reason)
		ksft_exit_skip("%s\n", why);
	snprintf(reason, REASON_SIZE, "%s", why);
	_exit(KSFT_SKIP);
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

static void begin_testing(void)
{
	reason = mmap(NULL, REASON_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	CHECK(reason != MAP_FAILED);
	ksft_print_header();
}

void run_case(const char *name, void (*test)(void))
{
	char *words = strdupa(name);
	int status;
	pid_t pid;

	if (!reason)
		begin_testing();
	fflush(stdout);
	pid = fork_child();
	if (!pid) {
		test();
		_exit(KSFT_PASS);
	}
	status = wait_status(pid);
	if (WIFSIGNALED(status))
		ksft_print_msg("it died of signal %d\n", WTERMSIG(status));
	for (char *at = words; (at = strchr(at, '_'));)
		*at = ' ';
	if (WIFEXITED(status) && WEXITSTATUS(status) == KSFT_SKIP)
		ksft_test_result_skip("%s: %s\n", words, reason);
	else
		ksft_test_result(!status, "%s\n", words);
}

int done_testing(void)
{
	ksft_set_plan(ksft_test_num());
	ksft_print_cnts();
	return ksft_get_fail_cnt() ? KSFT_FAIL : KSFT_PASS;
}
