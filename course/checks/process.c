// SPDX-License-Identifier: GPL-2.0
/* Each check is a process. This is how it ends, and how it is watched in case it does not. */

#include "check.h"

#include <time.h>

#define MAX_PROCESSES	32
#define PATIENCE	8	/* seconds */
#define TICKS_A_SECOND	5

/* Shared by all the processes of a check. */
static volatile struct {
	unsigned int progress, patience, processes;
	pid_t pids[MAX_PROCESSES];
	enum outcome outcome;
	char waiting[256], doing[256], message[4096];
} *shared;

void fail(const char *format, ...)
{
	if (shared->outcome == PASSED) {
		FORMAT_INTO(shared->message, format);
		shared->outcome = FAILED;
	}
	_exit(1);
}

void skip(const char *format, ...)
{
	FORMAT_INTO(shared->message, format);
	shared->outcome = SKIPPED;
	_exit(0);
}

void waiting_for(const char *what, ...)
{
	int error = errno;

	FORMAT_INTO(shared->waiting, what);
	shared->progress++;
	errno = error;
}

void while_doing(const char *what, ...)
{
	FORMAT_INTO(shared->doing, what);
	tell("doing", (char *)shared->doing);	/* for a crash, after which we can say nothing */
}

void allow_seconds(int seconds)
{
	shared->patience = seconds;
}

pid_t start_process(void)
{
	unsigned int next_seed = random();
	pid_t pid = fork();

	if (pid < 0)
		fail("fork() failed with %s", error_name(errno));
	if (pid)
		shared->pids[shared->processes++ % MAX_PROCESSES] = pid;
	else
		srandom(next_seed);
	return pid;
}

void join(pid_t pid, const char *what)
{
	int status;

	waiting_for("%s", what);
	if (waitpid(pid, &status, 0) != pid || status)
		fail("a process ended badly, with status %#x, while waiting for %s", status, what);
}

static void tell_stacks(void)
{
	for (unsigned int i = 0; i < shared->processes && i < MAX_PROCESSES; i++) {
		char *stack = read_file(text("/proc/%d/stack", shared->pids[i]));

		if (stack && strstr(stack, "[sudoku]"))
			tell("stack", stack);
	}
}

/* Counts ticks and not time, so that a pause of the whole VM is no hang. */
static void supervise(pid_t pid, const sigset_t *child_ended)
{
	const struct timespec tick = { .tv_nsec = 1000000000 / TICKS_A_SECOND };
	unsigned int progress = 0, idle = 0, ticks = 0;
	int status = 0;

	while (shared->outcome == PASSED && !waitpid(pid, &status, WNOHANG)) {
		sigtimedwait(child_ended, NULL, &tick);
		if (++ticks % (5 * TICKS_A_SECOND) == 0)
			tell("alive", "");
		idle = progress == shared->progress ? idle + 1 : 0;
		progress = shared->progress;
		if (idle < shared->patience * TICKS_A_SECOND)
			continue;
		tell_stacks();
		sprintf((char *)shared->message, "waited %u s for %s", shared->patience,
			shared->waiting);
		shared->outcome = FAILED;
	}
	if (shared->outcome == PASSED && status) {
		sprintf((char *)shared->message, "the check died of signal %d, waiting for %s",
			WTERMSIG(status), shared->waiting);
		shared->outcome = FAILED;
	}
}

enum outcome run_alone(void (*check)(void))
{
	sigset_t child_ended;
	pid_t pid;

	sigemptyset(&child_ended);
	sigaddset(&child_ended, SIGCHLD);
	sigprocmask(SIG_BLOCK, &child_ended, NULL);
	if (!shared)
		shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE,
			      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	memset((void *)shared, 0, sizeof(*shared));
	shared->patience = PATIENCE;
	pid = start_process();
	if (!pid) {
		setpgid(0, 0);
		check();
		_exit(0);
	}
	supervise(pid, &child_ended);
	kill(-pid, SIGKILL);
	return shared->outcome;
}

const char *explanation(void)
{
	return text("%s%s%s", shared->doing, *shared->doing ? "\n" : "", shared->message);
}

