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
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "chain.h"

#define GRID	SUDOKU_CELLS

static bool clashes_at(const struct sudoku_chain *chain, unsigned int at)
{
	return sudoku_cells_clash(chain->cell + at, min_t(unsigned int, GRID, chain->count - at));
}

/* A bit for each grid that clashes when counted from the top. */
static unsigned int top_clashes(struct sudoku_chain *chain)
{
	for (; chain->checked < chain->count / GRID; chain->checked++)
		chain->clashes |= clashes_at(chain, chain->checked * GRID) << chain->checked;
	return chain->clashes;
}

/* Counts @grids from cell @spare on. Returns the first of them after which none clashes. */
static unsigned int sound_from(const struct sudoku_chain *chain, unsigned int spare,
			       unsigned int grids)
{
	while (grids && !clashes_at(chain, (grids - 1) * GRID + spare))
		grids--;
	return grids;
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

static struct sudoku_fault out_of_step(const struct sudoku_chain *chain, unsigned int first)
{
	return (struct sudoku_fault){ CAUSE_OUT_OF_STEP, .line = chain->line[first] };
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
		chain->line[i] = shift ? line_at(chain, at) : chain->line[grids + i];
	chain->count -= at;
	memmove(chain->cell, chain->cell + at, chain->count);
	chain->told = shift || !chain->count ? 0 : chain->told - grids;
	chain->checked = shift || chain->checked < grids ? 0 : chain->checked - grids;
	chain->clashes = chain->checked ? chain->clashes >> grids : 0;
	chain->may_be_counted = false;
}

/*
 * Answers the first @grids and the @spare cells after them, if one grid of the
 * wrong size explains every clash. Returns whether it does.
 */
static bool realign(struct sudoku_chain *chain, unsigned int grids, unsigned int spare)
{
	/* One line is a line too many. More are what is left of a further grid. */
	bool extra = spare == chain->last.unit;
	unsigned int puzzles = grids + !extra, size = spare + extra * GRID;
	/* The damaged one is among those from @first to @last. */
	unsigned int first = max_t(int, sound_from(chain, spare, grids) - extra, 0);
	unsigned int last = __ffs(top_clashes(chain) | BIT(puzzles - 1));

	if (first > last)
		return false;
	/* If it has been handed on as a sound grid, all that can be done is to say so. */
	if (chain->told > last && !(chain->clashes & BIT(last)))
		tell_fault(chain, chain->line[last], out_of_step(chain, first));
	tell_from_top(chain, first);
	for (; chain->told <= last; chain->told++)
		tell_fault(chain, chain->line[chain->told],
			   first == last ? size_fault(chain, size) : out_of_step(chain, first));
	for (; chain->told < puzzles; chain->told++)
		tell_grid(chain, (chain->told - 1) * GRID + size);
	return true;
}

/* No more lines abut. */
void sudoku_chain_end(struct sudoku_chain *chain)
{
	unsigned int grids = chain->count / GRID, spare = chain->count % GRID;
	unsigned int unit = chain->last.unit;

	if (!chain->count)
		return;
	if (chain->may_be_counted && spare == 1 && chain->cell[0] == grids && !chain->told) {
		for (unsigned int i = 0; i < grids; i++)
			tell_grid(chain, 1 + i * GRID);
	} else if (!grids || !spare ||
		   /* With no clash, a few rows more are the start of a grid that was cut off. */
		   !(spare == GRID - unit || spare == 1 || top_clashes(chain)) ||
		   !realign(chain, grids, spare)) {
		tell_from_top(chain, grids);
		if (spare)
			tell_fault(chain, chain->line[grids], size_fault(chain, spare));
	}
	drop(chain, chain->count);
}

/* Could a lost line have made this clash? Not in a row, nor in a column above the last row. */
static bool may_be_shifted(const struct sudoku_chain *chain, unsigned int grid)
{
	struct sudoku_clash clash;

	return chain->last.unit == 1 ||
	       (sudoku_grid_find_clash((const void *)(chain->cell + grid * GRID), &clash) &&
		clash.unit >= 9 && (clash.unit >= 18 || clash.second >= GRID - SUDOKU_DIGITS));
}

/* The chain is full, so its first grid must go, or all of them if a shift has become plain. */
static void make_room(struct sudoku_chain *chain)
{
	unsigned int grids = SUDOKU_CHAIN_GRIDS - 1, clashes = top_clashes(chain);
	unsigned int spares[] = { GRID - chain->last.unit, chain->last.unit };

	for (unsigned int i = 0; i < ARRAY_SIZE(spares) && clashes; i++) {
		if (hweight16(clashes) > 1 && __ffs(clashes) < SUDOKU_CHAIN_GRIDS / 2 &&
		    realign(chain, grids, spares[i])) {
			drop(chain, grids * GRID + spares[i]);
			return;
		}
		if (!chain->told && !(clashes & 1) && may_be_shifted(chain, __ffs(clashes)) &&
		    !sound_from(chain, spares[i], grids))
			tell_fault(chain, chain->line[chain->told++], out_of_step(chain, 0));
	}
	tell_from_top(chain, 1);
	drop(chain, GRID);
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
	else if (chain->count >= SUDOKU_CHAIN_GRIDS * GRID)
		make_room(chain);
}

void sudoku_chain_refuse(struct sudoku_chain *chain, u64 line, struct sudoku_fault fault)
{
	sudoku_chain_end(chain);
	tell_fault(chain, line, fault);
}

/**
 * sudoku_chain_release() - answer the grids so far, unless there is a sign of a shift
 * @chain: the chain; it goes on, so that the grids after these can still be realigned
 * @line: where the next piece starts
 * @lines: how many lines it has so far
 *
 * The writer may be waiting for these answers, so they cannot wait for its next line.
 */
void sudoku_chain_release(struct sudoku_chain *chain, u64 line, unsigned int lines)
{
	unsigned int grids = chain->count / GRID, unit = chain->last.unit, spare, clash;

	if (chain->told >= grids)
		return;
	spare = (chain->count + (abuts(chain, line) ? lines * unit : 0)) % GRID;
	if (spare == GRID - unit || spare == 1 || (spare && top_clashes(chain)) ||
	    (chain->may_be_counted && chain->cell[0] >= grids && !clashes_at(chain, 1)))
		return;

	clash = grids > 1 ? __ffs(top_clashes(chain) | BIT(grids)) : grids;
	if (clash + 1 < grids && may_be_shifted(chain, clash) &&
	    sound_from(chain, GRID - unit, grids - 1) <= clash)
		grids = clash + 1;
	tell_from_top(chain, grids);
}
