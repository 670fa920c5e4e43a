// SPDX-License-Identifier: GPL-2.0
/*
 * Words to runs. People write the cells of a puzzle evenly: packed, in threes,
 * in nines or one by one. So the words that belong together are those of equal
 * width, and an id before them or a rating after them is a run of its own:
 *
 *	17   530070000 600195000 098000060 ... 000080079   7.2   hard
 *	--   -------------------------------------------   ---   ----
 */
#include "parse.h"

static void add_word(struct sudoku_run *run, const struct sudoku_scan *scan,
		     const struct sudoku_word *word)
{
	unsigned int pos;
	u8 c;

	run->words++;
	run->end = word->end;
	run->classes |= word->classes;
	if (word->cells == 1 && !word->strays) {
		sudoku_run_add(run, word->value);
		return;
	}
	for (pos = word->start; word->cells && pos < word->end; pos++) {
		c = scan->text[pos];
		if (sudoku_class[c] & CLASS_CELL)
			sudoku_run_add(run, sudoku_class[c] == CLASS_GIVEN ? c - '0' : 0);
	}
}

static bool fits(const struct sudoku_run *run, const struct sudoku_word *word)
{
	const struct sudoku_word *first = &run->first;

	if (word->strays || word->cells != first->cells || (word->gap & CLASS_BREAK))
		return false;
	if (word->form && first->form && word->form != first->form)
		return false;
	/* Brackets stand between rows and a colon between boxes, or else after a label. */
	if (word->gap & CLASS_BRACKET)
		return run->count % SUDOKU_DIGITS == 0 && run->count != SUDOKU_CELLS;
	return !(word->gap & CLASS_COLON) || run->count % 3 == 0;
}

/* In "7 | 5 3 0" and "7,5 3 0", the odd separator shows that 7 is a label. */
static noinline_for_stack bool is_label(const struct sudoku_scan *from,
					const struct sudoku_run *run)
{
	struct sudoku_word second, third;
	struct sudoku_scan scan = *from;

	return run->first.cells == 1 &&
	       sudoku_next_word(&scan, &second) && sudoku_next_word(&scan, &third) &&
	       second.separator != third.separator && fits(run, &third);
}

/* Returns whether there may be empty fields among the words. */
static noinline_for_stack bool extend(struct sudoku_run *run, struct sudoku_scan *scan)
{
	struct sudoku_scan ahead = *scan;
	struct sudoku_word word;
	bool sparse = false;
	u8 separator = 0;

	while (sudoku_next_word(&ahead, &word) && fits(run, &word)) {
		/* The same goes for a rating, even if the puzzle lacks a cell. */
		if ((run->count == SUDOKU_CELLS || run->count == SUDOKU_CELLS - 1) &&
		    word.separator != separator)
			break;
		separator = word.separator;
		sparse |= word.sparse;
		add_word(run, scan, &word);
		*scan = ahead;
	}
	return sparse;
}

/**
 * sudoku_next_run() - read as many words as belong together
 * @scan: moves to the end of the run
 * @run: the result
 *
 * Return: false if the line has no more words.
 */
bool sudoku_next_run(struct sudoku_scan *scan, struct sudoku_run *run)
{
	memset(run, 0, offsetof(struct sudoku_run, cell));
	if (!sudoku_next_word(scan, &run->first))
		return false;

	add_word(run, scan, &run->first);
	/* "----?----" is a damaged row, not a rule. */
	if (run->first.strays && run->count + run->first.strays == SUDOKU_DIGITS)
		run->classes &= ~CLASS_STROKE;
	if (run->first.strays || run->count >= MANY_CELLS || is_label(scan, run))
		return true;

	if ((extend(run, scan) || !sudoku_is_whole(run->count)) && run->first.cells == 1)
		sudoku_read_fields(scan, run);
	return true;
}

/* Is it 81 cells, or 81 separated cells with their solution after them? */
bool sudoku_run_is_puzzle(const struct sudoku_run *run)
{
	unsigned int classes = run->classes;

	if (run->first.strays)
		return false;
	if (run->count == 2 * SUDOKU_CELLS)
		return run->words > 1 && run->last_blank <= SUDOKU_CELLS;
	if (run->count != SUDOKU_CELLS)
		return false;
	if (!sudoku_is_ruled(classes) || run->first.cells == 1)
		return true;
	return run->words == 1 && (classes == CLASS_UNDER || classes == CLASS_STAR);
}

/* Is it too like a puzzle to be a hash, a rule or prose? */
bool sudoku_run_is_near(const struct sudoku_run *run)
{
	unsigned int size = run->count + run->first.strays;

	if (sudoku_is_ruled(run->classes))
		return run->classes == CLASS_DASH && run->first.cells == SUDOKU_CELLS;
	if (size == SUDOKU_CELLS)
		return run->count >= 17;	/* the givens of the sparsest puzzle */
	if (size == 16 * 16 || size == 25 * 25)
		return run->count >= size / 4;
	return run->count >= MANY_CELLS && run->first.strays <= size / 16;
}

/**
 * sudoku_run_fault() - say why a run is no puzzle, or no row
 * @run: the run
 * @alone: its line has no other cells, so there is no need to say where it is
 *
 * Return: the fault.
 */
struct sudoku_fault sudoku_run_fault(const struct sudoku_run *run, bool alone)
{
	struct sudoku_fault fault = {
		.cause = SUDOKU_CAUSE_COUNT,
		.count = run->count + run->first.strays,
		.column = alone ? 0 : run->first.start + 1,
	};

	if (run->first.strays) {
		fault.cause = SUDOKU_CAUSE_STRAY;
		fault.column = run->first.stray;
	} else if (run->count == SUDOKU_CELLS && run->classes == CLASS_DASH) {
		fault.cause = SUDOKU_CAUSE_DASHES;
	} else if (run->words == 1 && !(run->classes & ~CLASS_DIGIT) && run->first.cells > 1 &&
		   run->cell[0]) {
		fault.cause = SUDOKU_CAUSE_ZEROS;
	}
	return fault;
}
