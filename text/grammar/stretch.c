// SPDX-License-Identifier: GPL-2.0
/*
 * A group ends at the first thing that is wrong, so a damaged puzzle is many
 * groups. A stretch is more forgiving: it takes words of nearly equal size, and
 * any stray, so long as it is always the same one. Its cells are never read. It
 * only shows that a puzzle was meant, and what is wrong with it.
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "stretch.h"

static bool is_about_81(unsigned int size)
{
	return size >= SUDOKU_CELLS - SUDOKU_DIGITS && size <= SUDOKU_CELLS + SUDOKU_DIGITS;
}

static unsigned int size_of(const struct sudoku_word *word)
{
	return word->is_name ? 1 : word->size;
}

static bool is_same_stray(const struct sudoku_word *a, const struct sudoku_word *b,
			  const struct sudoku_chars *text)
{
	if (a->mixed || b->mixed)
		return a->size == b->size &&
		       !memcmp(text->at + a->start, text->at + b->start, a->size);
	return text->at[a->stray - 1] == text->at[b->stray - 1];
}

bool sudoku_stretch_takes(const struct sudoku_stretch *stretch, const struct sudoku_word *word,
			  const struct sudoku_chars *text)
{
	unsigned int first = size_of(&stretch->first), size = size_of(word);
	const struct sudoku_gap *gap = &word->gap;

	if ((gap->classes & CLASS_BREAK) || word->form == FORM_DATE ||
	    stretch->first.form == FORM_DATE || max(first, size) >= SUDOKU_CELLS - SUDOKU_DIGITS)
		return false;
	/* "]]" ends a grid, however short. */
	if (gap->closed > 1 || sudoku_closes_puzzle(gap, stretch->size))
		return false;
	/* A name is a key or a label, unless it stands among single cells as one of them. */
	if (stretch->names && stretch->end == stretch->stray.end && !gap->closed &&
	    ((gap->classes & (CLASS_COLON | CLASS_BRACKET)) ||
	     (stretch->words == 1 && !word->strays && (!gap->separator || gap->separator == '\t'))))
		return false;
	if (word->strays && (stretch->strays ? !is_same_stray(&stretch->stray, word, text) :
					       stretch->wide && word->is_name))
		return false;
	if (gap->classes == CLASS_SPACE && !word->strays && !stretch->strays)
		return true;
	return size <= first + 1 && first <= size + 1;
}

/* Is it the "4.3E" of a number such as 4.3E+78, as a spreadsheet shows a puzzle? */
static bool is_rounded(const struct sudoku_word *word, const struct sudoku_chars *text)
{
	const u8 *c = text->at + word->end;

	return word->givens && word->stray == word->end && word->end + 3U <= text->len &&
	       (c[-1] | 0x20) == 'e' && c[0] == '+' && c[1] >= '5' && c[1] <= '8' &&
	       (sudoku_class[c[2]] & CLASS_DIGIT);
}

/* Every word comes here. The cells of one with no strays are added with its group. */
void sudoku_stretch_add_word(struct sudoku_stretch *stretch, const struct sudoku_word *word,
			     const struct sudoku_chars *text)
{
	if (!stretch->words++)
		stretch->first = *word;
	else
		stretch->separated |= word->gap.classes & ~CLASS_SPACE;
	stretch->end = word->end;
	if (word->strays && !stretch->strays)
		stretch->stray = *word;
	if (word->is_name) {
		stretch->names++;
		stretch->strays++;
		stretch->size++;
		return;
	}
	stretch->givens += word->givens;
	if (word->size > 1)
		stretch->wide = stretch->wide ?: word->start + 1;
	if (word->strays) {
		stretch->strays += word->strays;
		stretch->size += word->size;
		stretch->classes |= word->classes;
		stretch->rounded |= is_rounded(word, text);
	}
}

void sudoku_stretch_add_group(struct sudoku_stretch *stretch, const struct sudoku_group *group)
{
	if (stretch->groups++ == 1)
		stretch->split = group->first.start + 1;
	stretch->size += group->count;
	if (group->count > stretch->longest) {
		stretch->longest = group->count;
		stretch->longest_at = group->first.start + 1;
	}
	stretch->classes |= group->classes;
	stretch->lone = stretch->lone ?: group->lone;
}

/* Givens in uneven heaps, and no blanks but the spaces between them. */
static bool is_spread_out(const struct sudoku_stretch *stretch)
{
	return stretch->classes == CLASS_GIVEN && !stretch->strays &&
	       stretch->end - stretch->first.start >= stretch->size + stretch->words &&
	       !stretch->separated;
}

/* Was it meant as a whole puzzle? */
bool sudoku_stretch_is_puzzle(const struct sudoku_stretch *stretch)
{
	if (sudoku_is_ruled(stretch->classes) && !stretch->strays)
		return stretch->classes == CLASS_DASH && stretch->first.size == SUDOKU_CELLS;
	if (stretch->rounded || stretch->longest >= SUDOKU_MANY_CELLS ||
	    (stretch->givens && stretch->first.is_near_puzzle) || stretch->stray.is_near_puzzle)
		return true;
	if (is_spread_out(stretch))
		return stretch->givens >= SUDOKU_FEWEST_GIVENS;
	return is_about_81(stretch->size) &&
	       stretch->size - stretch->strays >= SUDOKU_FEWEST_GIVENS;
}

/* Beside a puzzle, a stretch with next to no blanks is its solution, or some other column. */
bool sudoku_stretch_has_blanks(const struct sudoku_stretch *stretch)
{
	return is_spread_out(stretch) ||
	       (stretch->size - stretch->givens >= SUDOKU_DIGITS && !stretch->rounded &&
		stretch->size <= 2 * SUDOKU_CELLS);
}

/**
 * sudoku_stretch_fault() - find the likeliest reason why a stretch cannot be read
 * @stretch: the stretch
 * @want: the cells that it should have
 * @alone: its line has no other cells, so there is no need to say where it is
 *
 * Return: the fault.
 */
struct sudoku_fault sudoku_stretch_fault(const struct sudoku_stretch *stretch, unsigned int want,
					 bool alone)
{
	const struct sudoku_word *first = &stretch->first;
	unsigned int cause = CAUSE_CELLS, size = stretch->size, words = stretch->words;
	unsigned int column = alone ? 0 : first->start + 1;
	/* One name at either end is a label, unless a cell is missing in its place. */
	bool labelled = stretch->names == 1 && stretch->strays == 1 && size != want && words > 1 &&
			(stretch->stray.start == first->start ||
			 stretch->stray.end == stretch->end);

	size -= labelled;
	if (!stretch->names && (words == 16 || words == 25 || words == 16 * 16) &&
	    !is_spread_out(stretch)) {
		/* The cells of a larger grid are numbers up to 16 or 25. */
		size = words;
	} else if (stretch->rounded) {
		cause = CAUSE_ROUNDED;
		column = first->start + 1;
	} else if (stretch->strays && !labelled) {
		cause = stretch->stray.is_game_id ? CAUSE_GAME_ID : CAUSE_STRAY;
		column = stretch->stray.stray;
	} else if (stretch->lone &&
		   (sudoku_blanks_disagree(stretch->classes) || size < SUDOKU_ROW_MIN)) {
		cause = CAUSE_STRAY;
		column = stretch->lone;
	} else if (stretch->wide && words == want && !is_spread_out(stretch) &&
		   (size < SUDOKU_MANY_CELLS || want == SUDOKU_CELLS ||
		    stretch->classes == CLASS_GIVEN)) {
		cause = CAUSE_PENCIL;
		column = stretch->wide;
	} else if (stretch->split && size == want && stretch->longest < want - 1) {
		cause = CAUSE_UNEVEN;
		column = stretch->split;
	} else if (stretch->longest + 1U >= want && stretch->longest < size) {
		size = stretch->longest;
		column = stretch->longest_at;
	} else if (size == SUDOKU_CELLS && stretch->classes == CLASS_DASH) {
		cause = CAUSE_DASHES;
	} else if (stretch->classes == CLASS_GIVEN && size < want &&
		   (is_spread_out(stretch) || first->gap.classes == CLASS_SPACE)) {
		cause = CAUSE_LOST_SPACES;
	} else if (words == 1 && size > 1 && !(stretch->classes & ~CLASS_DIGIT) && first->value) {
		cause = CAUSE_LOST_ZEROS;
	}
	return (struct sudoku_fault){ .cause = cause, .count = size, .column = column };
}
