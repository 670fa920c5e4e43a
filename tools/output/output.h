/* SPDX-License-Identifier: GPL-2.0 */
/* How results are printed. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include "tools/sudokuctl.h"

/* progress.c */

void progress_start(u64 total);
void progress_add(u64 position);
void progress_hide(void);

/* plain.c, terminal.c, json_style.c */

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
char *spell_number(char *text, u64 number);

#endif /* OUTPUT_H */
