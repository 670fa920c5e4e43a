/* SPDX-License-Identifier: GPL-2.0 */
/*
 * sudokuctl, the command-line client of /dev/sudoku: see sudokuctl(1).
 *
 *   input.c --> solve.c <--> device.c <--> generate.c
 *                  |
 *                  +--> output.c, terminal.c or json.c
 *
 * pipeline.c runs a command on any number of threads and keeps its order.
 */
#ifndef SUDOKUCTL_H
#define SUDOKUCTL_H

#include <linux/kernel.h>

#include "text/reader.h"

/* A run exits with the highest of these that it met. */
enum exit_code {
	EXIT_SOLVED,
	EXIT_MULTIPLE,
	EXIT_UNSOLVABLE,
	EXIT_GAVE_UP,
	EXIT_BAD_INPUT,
	EXIT_NO_DEVICE,
	EXIT_SYSTEM,
};

/* options.c */

enum command { COMMAND_SOLVE, COMMAND_COUNT, COMMAND_CHECK, COMMAND_GENERATE };

enum symmetry {
	SYMMETRY_NONE,
	SYMMETRY_ROTATE180,
	SYMMETRY_ROTATE90,
	SYMMETRY_MIRROR,
	SYMMETRY_FLIP,
	SYMMETRY_DIAGONAL,
};

struct options {
	enum command command;
	const char * const *operands;	/* ends with NULL */
	unsigned int threads;
	bool json;
	bool quiet;
	u64 limit;
	u64 number;
	u64 seed;
	enum symmetry symmetry;
};

extern struct options options;

void options_parse(int argc, char **argv);

/* report.c */

void __printf(2, 3) report(enum exit_code code, const char *fmt, ...);
_Noreturn void __printf(2, 3) die(enum exit_code code, const char *fmt, ...);
_Noreturn void finish(void);
void raise_exit_code(enum exit_code code);
void flush_output(void);
void *xcalloc(size_t nr, size_t size);

/* progress.c */

void progress_start(u64 total);
void progress_add(u64 position);
void progress_hide(void);

/* device.c */

struct channel {
	int fd;
	bool alone;		/* the other channels are kept empty */
	const char *unsent;
	size_t unsent_len;
	char answers[1 << 17];
	size_t head, tail;	/* the answers that are read but not used */
};

void channel_open(struct channel *channel);
void channel_begin(struct channel *channel, const char *text, size_t len);
const char *channel_receive(struct channel *channel);
void channel_end(struct channel *channel);
void channel_solve(struct channel *channel, enum sudoku_mode mode,
		   struct sudoku_job *jobs, unsigned int nr);

/* pipeline.c */

#define BATCH_MAX	2048

/**
 * struct pipeline - the three steps that a command takes with each batch
 * @batch_size: the bytes that a thread's batch needs; they start as zeros
 * @take: fills a batch with up to @max pieces of work and returns how many, or
 *	0 at the end. One thread runs it at a time.
 * @work: has the device do them. All threads run it at once.
 * @emit: prints the results. Batches get here one at a time, in the order in
 *	which they were taken, with stdout locked.
 */
struct pipeline {
	size_t batch_size;
	unsigned int (*take)(void *batch, unsigned int max);
	void (*work)(void *batch, unsigned int nr, struct channel *channel);
	void (*emit)(void *batch, unsigned int nr, struct channel *channel);
};

void pipeline_run(const struct pipeline *pipeline);

/* input.c */

/**
 * struct entry - one thing found in the input, and the answer to it
 * @source: the name of the file
 * @position: the bytes of all input up to its end
 * @unreadable: @item is about the whole file, and has no line
 * @item: what the reader found. Its reason comes to hold the device's, if that gives one.
 * @status: the verdict
 * @several: it is solved, but there are other solutions
 * @answer: if solved, 81 digits or a count, as the device wrote them
 * @listed: under @all, the solutions that are printed so far
 */
struct entry {
	const char *source;
	u64 position;
	bool unreadable;
	struct sudoku_item item;
	enum sudoku_status status;
	bool several;
	char answer[SUDOKU_CELLS + 1];
	u64 listed;
};

void input_open(const char * const *operands);
bool input_next(struct entry *entry, bool wait);

/* output.c, terminal.c, json.c */

/**
 * struct style - one way to print results
 * @listed: prints one solution of a puzzle under @all
 * @answer: prints the answer, or what ends the list
 */
struct style {
	void (*listed)(const struct entry *entry);
	void (*answer)(const struct entry *entry);
};

extern const struct style plain_style, json_style;

const struct style *terminal_style(void);
const char *status_name(enum sudoku_status status);
void spell_cells(char *text, const u8 *cells);

static inline bool entry_is_counted(const struct entry *entry)
{
	return entry->item.query.mode == SUDOKU_MODE_COUNT;
}

/* solve.c, generate.c */

void solve(void);
void generate(void);

#endif /* SUDOKUCTL_H */
