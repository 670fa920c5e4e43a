/* SPDX-License-Identifier: GPL-2.0 */
/* For the check.c of each step. Each check runs as root in a VM, in a process of its own. */
#ifndef CHECK_H
#define CHECK_H

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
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

/* run.c: the verdict */

struct check {
	void (*run)(void);
	const char *title;	/* what holds if it passes */
};

void add_step(int number, const struct check *checks);

/* @checks ends with an empty one. */
#define STEP(number, checks) \
	static void __attribute__((constructor)) add(void) { add_step(number, checks); }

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

/* A string that lasts as long as the check. */
PRINTF(1) char *text(const char *format, ...);
char *quoted(const char *bytes, size_t len);
const char *error_name(int error);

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
#define expect_failure(what, call, want) expect_errno(what, (call) < 0 ? errno : 0, want)
void *bad_address(void);	/* the page before it is writable */

/* module.c: loading, the log, and files in /sys and /proc */

int try_load_file(const char *name, const char *parameters);	/* returns 0 or an errno */
int try_unload_name(const char *name);
bool is_loaded(void);
int try_load(const char *parameters);
void load(const char *parameters);
void unload(void);
void load_under_faults(const char *parameters, void (*expect_nothing_left)(void));
int watch_log(void);
char *new_in_log(int watch);
char *read_file(const char *path);	/* or NULL */
bool write_file(const char *path, const char *content);
void let_allocations_fail(void);
void set_probe(const char *knob, unsigned int value);
unsigned int probe(const char *knob);
void await_slow_search(void);
void await_no_search(const char *when);

#endif /* CHECK_H */
