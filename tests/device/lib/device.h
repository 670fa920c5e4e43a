/* SPDX-License-Identifier: GPL-2.0 */
/* Shorthand for using the device, and for what the tests do to its callers. */
#ifndef DEVICE_H
#define DEVICE_H

#include "numbered.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#define DEVICE		"/dev/sudoku"
#define PARAMETERS	"/sys/module/sudoku/parameters/"
#define COUNTERS	"/sys/kernel/debug/sudoku/"
#define ALICE		1000
#define BOB		1001
#define MIB		(1 << 20)

/* With max_guesses at its highest, only a signal ends this search. */
#define ENDLESS		"@count=4000000000 " EMPTY
#define MOST_GUESSES	"4294967295"

int open_device(int flags);
int open_as(uid_t uid, int flags);

/* These go on after a signal. The text that they return is from malloc(). */
void send_bytes(int fd, const char *text, size_t len);
void send_text(int fd, const char *text);
char *receive(int fd);
char *sheet_of(uid_t uid);
char *join(const char *first, const char *second);

void fill_to_the_limit(int fd);
int solve(int fd, struct sudoku_job *jobs, unsigned int count, int mode, __u64 limit);
int poll_now(int fd);

void write_file(const char *path, const char *text);
long long read_number(const char *path, const char *key);
long long bytes_held(void);

int load_module(const char *parameters);
int unload_module(void);
void reload_module(const char *parameters);

/* @size bytes of memory that end where a page begins that cannot be touched. */
void *before_a_hole(size_t size);
void *shared_memory(size_t size);

extern volatile sig_atomic_t signals_caught;

void catch_signal(int signal, int flags);
void start_timer(int ms, int flags);
void wait_until_busy(pid_t pid);

/* Touching @page waits until end_stall() gives it contents. */
struct stall {
	int fd;
	char *page;
};

void begin_stall(struct stall *stall, void *page);
void wait_for_stall(const struct stall *stall);
void end_stall(const struct stall *stall, const char *text);

#endif /* DEVICE_H */
