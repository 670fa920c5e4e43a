/* SPDX-License-Identifier: GPL-2.0 */
/* The commands, and what they share. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "tools/backend/backend.h"
#include "tools/input/input.h"
#include "tools/output/output.h"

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

#endif /* COMMANDS_H */
