/* SPDX-License-Identifier: GPL-2.0 */
/*
 * sudokuctl, the command-line client of /dev/sudoku: see sudokuctl(1).
 *
 *	input/ --> commands/ --> output/
 *			|
 *		backend/, human/
 *
 * An entry is one puzzle on its way from left to right. backend/ has the device and
 * the linked-in solver, and human/ solves as a person does.
 */
#ifndef SUDOKUCTL_H
#define SUDOKUCTL_H

#include <linux/kernel.h>

#include "text/reader.h"
#include "human/human.h"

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

enum command {
	COMMAND_SOLVE,
	COMMAND_COUNT,
	COMMAND_CHECK,
	COMMAND_GENERATE,
	/* These never use the device. */
	COMMAND_RATE,
	COMMAND_HINT,
	COMMAND_EXPLAIN,
	COMMAND_WHY,
	COMMAND_PRINT,
	COMMAND_VERIFY,
};

#define HINT_LEVELS	3
#define PER_PAGE_MAX	6

/* Of ratings. Both ends are in it. */
struct range {
	int least, most;
};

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
	bool local;
	const char *field, *solution_field;
	u64 limit;			/* count */
	u64 number;			/* generate */
	u64 seed;
	enum symmetry symmetry;
	bool by_groups;
	bool rated;
	struct range difficulty;
	unsigned int level;		/* hint */
	const char *original;		/* why */
	bool text;			/* print */
	unsigned int per_page;
	const char *title;
};

extern struct options options;

void options_parse(int argc, char **argv);

/* report.c */

struct entry;

void buffer_output(void);
void report_on(const struct entry *entry, enum exit_code code, const char *what,
	       const char *detail);
void __printf(2, 3) report(enum exit_code code, const char *fmt, ...);
_Noreturn void __printf(2, 3) die(enum exit_code code, const char *fmt, ...);
_Noreturn void finish(void);
void raise_exit_code(enum exit_code code);
enum exit_code exit_code_of(enum sudoku_status status);
void flush_output(void);
void *xcalloc(size_t nr, size_t size);

struct id {
	bool exists, is_number;
	char text[256];
};

/* What a record has beside a puzzle. Only verify gets it. */
struct row {
	struct id id;
	unsigned int nr_stored;			/* solutions */
	struct sudoku_grid solution;		/* the first that is wrong, or else the last */
	char damage[SUDOKU_REASON_MAX];		/* if that one is no grid */
};

/**
 * struct entry - one thing found in the input, and the answer to it
 * @source: the name of the file
 * @position: the bytes of all input up to its end
 * @unreadable: @item is about the whole file, and has no line
 * @item: what the reader found. Its reason comes to hold the device's, if that gives one.
 * @status: the verdict
 * @several: it is solved, but there are other solutions
 * @answer: if solved, 81 digits or a count, as the device writes them
 * @listed: under @all, the solutions that are printed so far
 * @rating: if a style has asked for it
 * @steps: likewise, a list that explain.c makes and frees
 * @row: the rest of its record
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
	struct rating rating;
	struct told *steps;
	struct row row;
};

static inline bool entry_is_counted(const struct entry *entry)
{
	return entry->item.query.mode == SUDOKU_MODE_COUNT;
}

#endif /* SUDOKUCTL_H */
