// SPDX-License-Identifier: GPL-2.0
/*
 * course-check SEED STEP...: run the checks of these steps, each up to its first failure.
 *
 * Results go to the kernel's log. There they stay in order with its own reports, and
 * reach the host even if the next thing that happens is a crash.
 */

#include "check.h"

#include <ctype.h>
#include <stdarg.h>
#include <time.h>

#define MAX_STEPS	100
#define MAX_PROCESSES	32
#define PATIENCE	8	/* seconds */
#define TICKS_A_SECOND	5

static const struct check *steps[MAX_STEPS];
static const char *seed;

/* Shared by all the processes of a check. */
static volatile struct {
	unsigned int progress, patience, processes;
	pid_t pids[MAX_PROCESSES];
	enum { RUNNING, FAILED, SKIPPED } verdict;
	char waiting[256], doing[256], message[1024];
} *shared;

#define FORMAT_INTO(buffer, format) do {				\
	va_list arguments;						\
	va_start(arguments, format);					\
	vsnprintf((char *)buffer, sizeof(buffer), format, arguments);	\
	va_end(arguments);						\
} while (0)

void add_step(int number, const struct check *checks)
{
	steps[number] = checks;
}

char *text(const char *format, ...)
{
	char buffer[1024];

	FORMAT_INTO(buffer, format);
	return strdup(buffer);
}

char *quoted(const char *bytes, size_t len)
{
	char buffer[512] = "", *end = buffer;

	for (size_t i = 0; i < len && i < 100; i++) {
		unsigned char byte = bytes[i];

		end += sprintf(end, byte == '\n' ? "\\n" : isprint(byte) ? "%c" : "\\x%02x", byte);
	}
	return text("\"%s\"%s", buffer, len > 100 ? text("... (%zu bytes)", len) : "");
}

const char *error_name(int error)
{
	return !error ? "success" : strerrorname_np(error) ?: text("error %d", error);
}

void fail(const char *format, ...)
{
	if (shared->verdict == RUNNING) {
		FORMAT_INTO(shared->message, format);
		shared->verdict = FAILED;
	}
	_exit(1);
}

void skip(const char *format, ...)
{
	FORMAT_INTO(shared->message, format);
	shared->verdict = SKIPPED;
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

/* scripts/marking/transcript.py reads these. */
static void tell(const char *event, const char *lines)
{
	for (char *line = strtok(strdupa(lines), "\n"); line; line = strtok(NULL, "\n"))
		write_file("/dev/kmsg", text("course %s: %s %.800s\n", seed, event, line));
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
	unsigned int progress = 0, idle = 0;
	int status = 0;

	while (shared->verdict == RUNNING && !waitpid(pid, &status, WNOHANG)) {
		sigtimedwait(child_ended, NULL, &tick);
		idle = progress == shared->progress ? idle + 1 : 0;
		progress = shared->progress;
		if (idle < shared->patience * TICKS_A_SECOND)
			continue;
		tell_stacks();
		sprintf((char *)shared->message, "waited %u s for %s", shared->patience,
			shared->waiting);
		shared->verdict = FAILED;
	}
	if (shared->verdict == RUNNING && status) {
		sprintf((char *)shared->message, "the check died of signal %d, waiting for %s",
			WTERMSIG(status), shared->waiting);
		shared->verdict = FAILED;
	}
}

static void run(void (*check)(void))
{
	sigset_t child_ended;
	pid_t pid;

	sigemptyset(&child_ended);
	sigaddset(&child_ended, SIGCHLD);
	sigprocmask(SIG_BLOCK, &child_ended, NULL);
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
}

static void load_afresh(void)
{
	if (!is_loaded())
		load("");
}

static void clear_up(void)
{
	write_file(PARAMETERS "probe_stall", "0");
	write_file(PARAMETERS "probe_jitter", "0");
	allow_seconds(2);
	if (is_loaded())
		unload();
}

static bool run_step(int number)
{
	for (const struct check *check = steps[number]; check->run; check++) {
		tell("check", check->title);
		run(load_afresh);
		if (shared->verdict == RUNNING)
			run(check->run);
		if (shared->verdict == SKIPPED)
			tell("skip", (char *)shared->message);
		if (shared->verdict != FAILED)
			continue;
		tell("detail", (char *)shared->doing);
		tell("detail", (char *)shared->message);
		return false;
	}
	return true;
}

int main(int argc, char **argv)
{
	shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS,
		      -1, 0);
	seed = argv[1];
	srandom(atol(seed));
	for (int i = 2; i < argc; i++) {
		tell("step", argv[i]);
		if (run_step(atoi(argv[i]))) {
			tell("passed", argv[i]);
			continue;
		}
		tell("failed", argv[i]);
		/* If the module is stuck, the host starts another VM for the other steps. */
		run(clear_up);
		if (shared->verdict != RUNNING)
			return 1;
	}
	return 0;
}
