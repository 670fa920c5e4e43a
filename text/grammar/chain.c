// SPDX-License-Identifier: GPL-2.0
/*
 * If one of several abutting grids lost a row, every nine rows from there on are
 * a grid that nobody wrote, and some of those have a solution:
 *
 *	written		A A A A A A A A A B B B B B B B B C C C C C C C C C
 *	from the top	|---------------| |---------------| |-------------
 *	from the bottom			|---------------| |---------------|
 *
 * The rows that are left over show the loss, and clashes show where it is: grids
 * before it are sound when counted from the top, and grids after it when counted
 * from the bottom. Any that could be the damaged one is refused. The same goes
 * for a line too many, and for grids with one cell on each line.
 *
 * A long chain cannot wait for its end, so there the clashes alone must show the
 * loss. Sparse grids seldom clash when shifted, which is why so many are held.
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "chain.h"

#define GRID	SUDOKU_CELLS

/* So many clashes that one shift would mend are no typing errors. */
#define SURE_CLASHES	8
/* Fewer will do once the chain is full, if no grid in it speaks against the shift. */
#define LIKELY_CLASHES	2

/* A grid with a line that clashes by itself says nothing of a shift: it clashes wherever it is. */
static bool clashes_at(const struct sudoku_chain *chain, unsigned int at)
{
	unsigned int count = min_t(unsigned int, GRID, chain->count - at), unit = chain->last.unit;

	if (!sudoku_cells_clash(chain->cell + at, count))
		return false;
	for (unsigned int i = 0; unit > 1 && i + unit <= count; i += unit)
		if (sudoku_cells_clash(chain->cell + at + i, unit))
			return false;
	return true;
}

/* A bit for each grid from @first on that clashes when counted from the top. */
static u64 top_clashes(struct sudoku_chain *chain, unsigned int first)
{
	for (; chain->checked < chain->count / GRID; chain->checked++)
		if (clashes_at(chain, chain->checked * GRID))
			chain->clashes |= BIT_ULL(chain->checked);
	return chain->clashes >> first << first;
}

/* If @grids and @spare cells hold one grid of the wrong size, the first that it could be. */
static unsigned int first_suspect(const struct sudoku_chain *chain, unsigned int grids,
				  unsigned int spare)
{
	while (grids && !clashes_at(chain, (grids - 1) * GRID + spare))
		grids--;
	return grids && spare == chain->last.unit ? grids - 1 : grids;
}

static u64 line_at(const struct sudoku_chain *chain, unsigned int at)
{
	unsigned int next = DIV_ROUND_UP(at, GRID);

	return chain->line[next] - (next * GRID - at) / chain->last.unit * chain->last.step;
}

static noinline_for_stack void tell_grid(struct sudoku_chain *chain, unsigned int at)
{
	struct sudoku_found found = { .line = line_at(chain, at), .layout = chain->last.layout };

	memcpy(found.grid.cell, chain->cell + at, GRID);
	sudoku_queue_add(&chain->queue, &found);
}

static noinline_for_stack void tell_fault(struct sudoku_chain *chain, u64 line,
					  struct sudoku_fault fault)
{
	sudoku_queue_add(&chain->queue, &(struct sudoku_found){ line, true, .fault = fault });
}

static struct sudoku_fault size_fault(const struct sudoku_chain *chain, unsigned int cells)
{
	unsigned int unit = chain->last.unit;

	return (struct sudoku_fault){ unit == 1 ? CAUSE_CELLS : CAUSE_ROWS, .count = cells / unit };
}

static void tell_from_top(struct sudoku_chain *chain, unsigned int grids)
{
	for (; chain->told < grids; chain->told++)
		tell_grid(chain, chain->told * GRID);
}

/* Forgets the cells before @at, which have all had their answers. */
static void drop(struct sudoku_chain *chain, unsigned int at)
{
	unsigned int grids = at / GRID, shift = at % GRID;

	for (unsigned int i = 0; at + i * GRID < chain->count; i++)
		chain->line[i] = shift ? line_at(chain, at + i * GRID) : chain->line[grids + i];
	chain->count -= at;
	memmove(chain->cell, chain->cell + at, chain->count);
	chain->told = shift || !chain->count ? 0 : chain->told - grids;
	chain->checked = shift || chain->checked < grids ? 0 : chain->checked - grids;
	chain->clashes = chain->checked ? chain->clashes >> grids : 0;
	chain->may_be_counted = false;
}

/* Answers @grids and @spare cells, of which grid @first or a later one has the wrong size. */
static void realign(struct sudoku_chain *chain, unsigned int grids, unsigned int spare,
		    unsigned int first)
{
	/* One line is a line too many. More are what is left of a further grid. */
	bool extra = spare == chain->last.unit;
	unsigned int puzzles = grids + !extra, size = spare + extra * GRID;
	/* The damaged one is not after a clash. It may be before the grids that are held. */
	unsigned int last = __ffs64(top_clashes(chain, first) | BIT_ULL(puzzles - 1));
	u64 from = first ? chain->line[first] : chain->start;
	bool is_known = from == chain->line[last];
	struct sudoku_fault fault = { CAUSE_OUT_OF_STEP, .line = from };

	/* If it has been handed on, say so, unless the only harm was an answer about its clash. */
	if (chain->told > last &&
	    !(is_known && chain->told == last + 1 && (chain->clashes & BIT_ULL(last))))
		tell_fault(chain, chain->line[last], fault);
	tell_from_top(chain, first);
	for (; chain->told <= last; chain->told++)
		tell_fault(chain, chain->line[chain->told],
			   is_known ? size_fault(chain, size) : fault);
	for (; chain->told < puzzles; chain->told++)
		tell_grid(chain, (chain->told - 1) * GRID + size);
}

/* With no clash from grid @first on, a few @spare rows are a grid that was cut off. */
static bool shows_shift(struct sudoku_chain *chain, unsigned int spare, unsigned int first)
{
	return spare == GRID - chain->last.unit || spare == 1 ||
	       (spare && top_clashes(chain, first));
}

/* No more lines abut. */
void sudoku_chain_end(struct sudoku_chain *chain)
{
	unsigned int grids = chain->count / GRID, spare = chain->count % GRID, first;

	if (!chain->count)
		return;
	first = spare ? first_suspect(chain, grids, spare) : 0;
	if (chain->may_be_counted && spare == 1 && chain->cell[0] == grids && !chain->told) {
		for (unsigned int i = 0; i < grids; i++)
			tell_grid(chain, 1 + i * GRID);
	} else if (grids && shows_shift(chain, spare, first)) {
		realign(chain, grids, spare, first);
	} else {
		tell_from_top(chain, grids);
		if (spare)
			tell_fault(chain, chain->line[grids], size_fault(chain, spare));
	}
	drop(chain, chain->count);
}

static bool is_full(const struct sudoku_chain *chain)
{
	return chain->count >= SUDOKU_CHAIN_GRIDS * GRID;
}

/* Could its first cell still turn out to be the number of grids? */
static bool may_have_count(const struct sudoku_chain *chain)
{
	return chain->may_be_counted && chain->cell[0] >= chain->count / GRID &&
	       !clashes_at(chain, 1);
}

/* Realigns a chain that goes on, if its clashes show that it has a line too few or too many. */
static void look_for_shift(struct sudoku_chain *chain)
{
	unsigned int spares[] = { GRID - chain->last.unit, chain->last.unit };
	unsigned int grids = chain->count / GRID - 1;
	unsigned int enough = is_full(chain) ? LIKELY_CLASHES : SURE_CLASHES;

	if (!grids || hweight64(top_clashes(chain, 0)) < enough || may_have_count(chain))
		return;
	for (unsigned int i = 0; i < ARRAY_SIZE(spares); i++) {
		unsigned int first = first_suspect(chain, grids, spares[i]);

		if (hweight64(top_clashes(chain, first)) >= (first ? SURE_CLASHES : enough)) {
			realign(chain, grids, spares[i], first);
			drop(chain, grids * GRID + spares[i]);
			chain->start = chain->line[0];
			return;
		}
	}
}

static bool abuts(const struct sudoku_chain *chain, u64 line)
{
	return chain->last.step && line == chain->last.last_line + chain->last.step;
}

void sudoku_chain_add(struct sudoku_chain *chain, const struct sudoku_piece *piece)
{
	const struct sudoku_piece *last = &chain->last;
	unsigned int next, before;

	if (!abuts(chain, piece->line) ||
	    piece->unit != last->unit || piece->layout != last->layout ||
	    (piece->step != last->step && piece->count > piece->unit))
		sudoku_chain_end(chain);
	if (!chain->count) {
		chain->last = *piece;
		chain->start = piece->line;
		chain->may_be_counted = piece->may_be_counted;
	}
	chain->last.last_line = piece->last_line;

	/* After a realignment, a grid starts in the middle of each piece. */
	next = DIV_ROUND_UP(chain->count, GRID);
	before = next * GRID - chain->count;
	chain->line[next] = piece->line + before / piece->unit * piece->step;
	memcpy(chain->cell + chain->count, piece->cell, piece->count);
	chain->count += piece->count;
	next = DIV_ROUND_UP(chain->count, GRID);
	before = next * GRID - chain->count;
	chain->line[next] = piece->last_line + (before / piece->unit + 1) * piece->step;

	if (piece->count < GRID || !piece->step)
		sudoku_chain_end(chain);
	else
		look_for_shift(chain);
	if (is_full(chain)) {
		tell_from_top(chain, 1);
		drop(chain, GRID);
	}
}

void sudoku_chain_refuse(struct sudoku_chain *chain, u64 line, struct sudoku_fault fault)
{
	sudoku_chain_end(chain);
	tell_fault(chain, line, fault);
}

/* Words before the next grid part it from the chain, and may announce a stored solution. */
void sudoku_chain_label(struct sudoku_chain *chain, enum sudoku_label label)
{
	sudoku_chain_end(chain);
	sudoku_stored_note(&chain->queue.stored, label);
}

/* Could a lost line have made this clash? Not in a row, nor in a column above the last row. */
static bool may_be_shifted(const struct sudoku_chain *chain, unsigned int grid)
{
	struct sudoku_clash clash;

	return chain->last.unit == 1 ||
	       (sudoku_grid_find_clash(chain->cell + grid * GRID, &clash) && clash.unit >= 9 &&
		(clash.unit >= 18 || clash.second >= GRID - SUDOKU_DIGITS));
}

/**
 * sudoku_chain_release() - answer the grids so far, unless there is a sign of a shift
 * @chain: the chain; it goes on, so that the grids after these can still be realigned
 * @line: where the next piece starts
 * @lines: how many lines it has so far
 * @asked: the writer is reading, so a clash alone must hold back no grid
 *
 * The writer may be waiting for these answers, so they cannot wait for its next line.
 */
void sudoku_chain_release(struct sudoku_chain *chain, u64 line, unsigned int lines, bool asked)
{
	unsigned int grids = chain->count / GRID, unit = chain->last.unit, spare;

	if (chain->told >= grids)
		return;
	spare = (chain->count + (abuts(chain, line) ? lines * unit : 0)) % GRID;
	if (shows_shift(chain, spare, chain->told) || may_have_count(chain))
		return;

	if (!asked && grids > 1 && top_clashes(chain, 0)) {
		unsigned int first = first_suspect(chain, grids - 1, GRID - unit);
		unsigned int clash = __ffs64(top_clashes(chain, first) | BIT_ULL(grids));

		if (clash < grids && may_be_shifted(chain, clash))
			grids = clash + 1;
	}
	tell_from_top(chain, grids);
}
