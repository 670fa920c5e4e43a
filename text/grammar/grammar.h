/* SPDX-License-Identifier: GPL-2.0 */
/* The stages of the full grammar, joined up. */
#ifndef SUDOKU_GRAMMAR_H
#define SUDOKU_GRAMMAR_H

#include "list.h"

/* All zeros is the start of a text. */
struct sudoku_grammar {
	u64 lines;		/* those before the current one */
	u64 lines_ended;	/* those before the last @end */
	bool saw_text;		/* more than comments, directives and white space */
	bool line_ended;	/* the current line has, and is being handed on */
	bool obeyed;		/* so have its directives been */
	bool refused;		/* it has had its answer already */
	bool counted;		/* a leading count is to be reported */

	struct sudoku_line line;
	struct sudoku_list list;
	struct sudoku_rows rows;
	struct sudoku_chain chain;
	struct sudoku_decoder decoder;	/* last, so that a copy can leave out its unused end */
};

void sudoku_grammar_feed(struct sudoku_grammar *grammar, const u8 **next, const u8 *end);
void sudoku_grammar_read_line(struct sudoku_grammar *grammar);
bool sudoku_grammar_read_early(struct sudoku_grammar *grammar);
void sudoku_grammar_pause(struct sudoku_grammar *grammar);
void sudoku_grammar_end(struct sudoku_grammar *grammar, const char *cut_off);

/* Could the next line be read without the stages? */
static inline bool sudoku_grammar_is_between_lines(const struct sudoku_grammar *g)
{
	return !g->decoder.bytes && g->decoder.encoding == SUDOKU_UTF8 && !g->line.told && !g->list.count;
}

/* One has been. Returns its number. */
static inline u64 sudoku_grammar_count_line(struct sudoku_grammar *g)
{
	g->decoder.started = true;
	g->decoder.after_cr = false;
	return ++g->lines;
}

/* Could a puzzle on the next line be handed out at once, with nothing to come before it? */
static inline bool sudoku_grammar_is_clear(const struct sudoku_grammar *g)
{
	return sudoku_grammar_is_between_lines(g) && !g->rows.count && !g->rows.skip &&
	       !g->chain.count && !g->chain.queue.stored.label;
}

/* One has been. Returns the number of its line. */
static inline u64 sudoku_grammar_count_puzzle(struct sudoku_grammar *g, const struct sudoku_grid *puzzle)
{
	sudoku_stored_skips(&g->chain.queue.stored, puzzle);
	g->chain.queue.answered = true;
	g->list.in_brackets = false;
	return sudoku_grammar_count_line(g);
}

#endif /* SUDOKU_GRAMMAR_H */
