/* SPDX-License-Identifier: GPL-2.0 */
/*
 * sudokuctl, the command-line client of /dev/sudoku: see sudokuctl(1).
 *
 *   input.c, table/ --> solve.c <--> device.c or local.c <--> generate.c
 *                          |
 *                          +--> output.c, terminal.c or json_style.c
 *                          +--> rate.c, explain.c, why.c, print.c or verify.c
 *
 * Each of those is a style, which prints a puzzle once its verdict is known.
 * human/ solves as a person does.
 * pipeline.c runs a command on any number of threads and keeps its order.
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

void __printf(2, 3) report(enum exit_code code, const char *fmt, ...);
_Noreturn void __printf(2, 3) die(enum exit_code code, const char *fmt, ...);
_Noreturn void finish(void);
void raise_exit_code(enum exit_code code);
enum exit_code exit_code_of(enum sudoku_status status);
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

/* local.c */

void local_init(void);
void local_ask(const struct sudoku_query *query);
const char *local_receive(void);
const struct sudoku_result *local_solve(const u8 *cells, enum sudoku_mode mode);
void local_solve_jobs(enum sudoku_mode mode, struct sudoku_job *jobs, unsigned int nr);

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

#define INPUT_BUFFER	(1 << 17)

/* What a table has beside a puzzle. Only verify gets it. */
struct row {
	bool has_id, id_is_number;
	char id[256];
	enum { STORED_NONE, STORED_GRID, STORED_DAMAGED } stored;
	union {
		struct sudoku_grid solution;
		char damage[SUDOKU_REASON_MAX];
	};
};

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
 * @rating: if a style has asked for it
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
	struct row row;
};

enum text_content { TEXT_ANSWER, TEXT_PUZZLE, TEXT_BLANKS };

void input_open(const char * const *operands, bool show_progress);
bool input_next(struct entry *entry, bool wait);
bool text_has(const u8 *text, size_t len, enum text_content wanted);

/* table/table.c */

bool table_begin(struct sudoku_input *input);
bool table_is_sure(struct sudoku_input start);
bool table_has_solutions(void);
bool table_next(struct sudoku_input *input, struct entry *entry);

/* output.c, terminal.c, json_style.c */

/**
 * struct style - one way to print results
 * @prepare: if not NULL, does more work on an entry, on any thread
 * @listed: prints one solution of a puzzle under @all
 * @answer: prints the answer, or what ends the list
 * @reports_itself: @answer sees to messages and the exit status too
 */
struct style {
	void (*prepare)(struct entry *entry);
	void (*listed)(const struct entry *entry);
	void (*answer)(const struct entry *entry);
	bool reports_itself;
};

/**
 * struct picture - what to set off in a board
 * @pattern: the cells to look at
 * @targets: the cells that change
 * @pencil: the cells whose candidates are shown
 * @removed: NULL, or the cells that lose each digit
 */
struct picture {
	cells_t pattern, targets, pencil;
	const cells_t *removed;
};

extern const struct style plain_style, json_style;

const struct style *terminal_style(void);
void draw_board(const struct board *board, const struct picture *picture);
void print_failure(const struct entry *entry);
const char *status_name(enum sudoku_status status);
void spell_cells(char *text, const u8 *cells);

static inline bool entry_is_counted(const struct entry *entry)
{
	return entry->item.query.mode == SUDOKU_MODE_COUNT;
}

/* solve.c */

void solve_with(const struct style *style);
void report_entry(const struct entry *entry);

/* rate.c */

struct numeral {
	char text[sizeof("5.0+")];
};

struct numeral rating_numeral(int rating);
const char *class_name(int rating);
bool parse_difficulty(const char *text, struct range *range);
void rate_entry(struct entry *entry);

/* seen.c */

struct place {
	const char *source;
	u64 line;
};

const struct place *seen_before(const struct sudoku_grid *puzzle, struct place here);

/* The commands. solve() does count and check too, and explain() hint. */

void solve(void);
void generate(void);
void rate(void);
void explain(void);
void why(void);
void print(void);
void verify(void);

#endif /* SUDOKUCTL_H */
