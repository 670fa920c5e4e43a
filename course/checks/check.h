/* SPDX-License-Identifier: GPL-2.0 */
/* For the check.c of each step. Each check runs as root in a VM, in a process of its own. */
#ifndef CHECK_H
#define CHECK_H

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "probe.h"

#define DEVICE		"/dev/sudoku"
#define PARAMETERS	"/sys/module/sudoku/parameters/"
#define CELLS		81
#define PRINTF(n)	__attribute__((format(printf, n, n + 1)))

struct check {
	void (*run)(void);
	const char *title;	/* what holds if it passes */
	bool essential;		/* it is the lesson itself: no other check counts without it */
};

#define ESSENTIAL	true

struct exercise {
	const char *name;
	const struct check *checks;	/* they end with an empty one */
};

#define CHECKS(name, checks)							\
	static const struct exercise *const exercise_##name			\
	__attribute__((used, section("exercises"))) = &(const struct exercise){ #name, checks }

/* Each file below uses only those before it, and card.h goes on from here. */

/* text.c */

#define FORMAT_INTO(buffer, format) do {				\
	va_list arguments;						\
	va_start(arguments, format);					\
	vsnprintf((char *)buffer, sizeof(buffer), format, arguments);	\
	va_end(arguments);						\
} while (0)

/* A string that lasts as long as the check. */
PRINTF(1) char *text(const char *format, ...);
char *quoted(const char *bytes, size_t len);
const char *error_name(int error);
char *read_file(const char *path);	/* or NULL */
bool write_file(const char *path, const char *content);
void tell(const char *event, const char *lines);	/* to the host */

/* process.c: the verdict */

enum outcome { PASSED, FAILED, SKIPPED };

enum outcome run_alone(void (*check)(void));
const char *explanation(void);	/* of the last outcome */

/* Say what was done, what was expected and what came. */
PRINTF(1) _Noreturn void fail(const char *format, ...);
PRINTF(1) _Noreturn void skip(const char *format, ...);
/* Unless this is called again within seconds, the check fails: "waited 8 s for WHAT". */
PRINTF(1) void waiting_for(const char *what, ...);
/* More for the message of any failure from here on, such as "with allocation 3 failing". */
PRINTF(1) void while_doing(const char *what, ...);
void allow_seconds(int seconds);

#define AWAIT(condition, ...) do {	\
	waiting_for(__VA_ARGS__);	\
	while (!(condition))		\
		usleep(10000);		\
} while (0)

/* Like fork(), but the child can fail the check, and does not outlive it. */
pid_t start_process(void);
void join(pid_t pid, const char *what);

/* puzzles.c: 81 digits each, fresh from the run's seed */

char *full_grid(void);
char *puzzle(void);		/* has a solution, which takes backtracking to find */
char *slow_puzzle(void);	/* see probe.h */
char *unsolvable_puzzle(void);	/* though no two givens clash */
void expect_solution(const char *what, const char *puzzle, const char *got);

/* device.c: system calls that fail the check if they go wrong */

int open_path(const char *path, int flags);
int open_device(int flags);
int try_write(int fd, const void *bytes, size_t len);	/* returns 0 or an errno */
void send_bytes(int fd, const char *bytes, size_t len);
void send_line(int fd, const char *line);
ssize_t try_read(int fd, void *to, size_t len);
char *receive(int fd, size_t piece);
void echo(const char *line);
char *cat(void);
void expect_text(const char *what, const char *got, const char *want);
void expect_line(const char *what, const char *got, const char *line);
void expect_errno(const char *what, int got, int want);
void expect_failure(const char *what, long result, int want);	/* 0 wants success */
void *bad_address(void);	/* the page before it is writable */

/* module.c: loading, the log, and the probe */

int try_load_file(const char *name, const char *parameters);	/* returns 0 or an errno */
int try_unload_name(const char *name);
bool is_loaded(void);
int try_load(const char *parameters);
void load(const char *parameters);
void unload(void);
int start_failing(int nth);
bool stop_failing(int control);
void load_under_faults(const char *parameters, void (*expect_nothing_left)(void));
int watch_log(void);
char *new_in_log(int watch);
/* Loads a module of tests. Returns what KUnit printed if a case failed, or else NULL. */
char *failing_kunit_log(const char *file, const char *module, const char *parameters);
void let_allocations_fail(void);
void set_probe(const char *knob, unsigned int value);
unsigned int probe(const char *knob);
void in_parallel(int tasks, void (*task)(int number));	/* with the probe's jitter */
void await_slow_search(void);
void await_no_search(const char *when);

#endif /* CHECK_H */
