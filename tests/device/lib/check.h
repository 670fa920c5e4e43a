/* SPDX-License-Identifier: GPL-2.0 */
/* Test cases in C that print TAP. Include this first: it sets _GNU_SOURCE. */
#ifndef CHECK_H
#define CHECK_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A check that fails says why, and ends the process with status 1. */
#define CHECK(condition)	check(__FILE__, __LINE__, #condition, condition)
#define CHECK_EQ(got, want)	check_equal(__FILE__, __LINE__, #got, got, want)
#define CHECK_TEXT(got, want)	check_text(__FILE__, __LINE__, got, want)
#define CHECK_FAILS(call, want)	CHECK_EQ((call) < 0 ? errno : 0, want)

void check(const char *file, int line, const char *what, bool holds);
void check_equal(const char *file, int line, const char *what, long long got, long long want);
void check_text(const char *file, int line, const char *got, const char *want);

/* Skip this case, or before the first case the whole program. */
_Noreturn void skip(const char *why);

/* Each case has a process of its own, and must leave no file of the device open. */
#define RUN(test)		run_case(#test, test)

void run_case(const char *name, void (*test)(void));
int done_testing(void);

/* Like fork(), but the child is killed if its parent ends, as a failed one does. */
pid_t fork_child(void);
int wait_status(pid_t pid);

#endif /* CHECK_H */
