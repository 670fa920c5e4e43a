// SPDX-License-Identifier: GPL-2.0
/*
 * Counting without repeating oneself.
 *
 * Different guesses often leave the same candidates in the same open cells. The
 * fixed cells have no more to say by then, so two such boards have equally many
 * solutions. The search counts the first, and looks up the second.
 */

#include <linux/string.h>

#include "solver/memo.h"

#define NO_ENTRY	0xffff
#define GOLDEN_RATIO	0x9e3779b97f4a7c15ULL

enum entry_state { UNUSED, COUNTING, COUNTED };

void sudoku_memo_init(struct sudoku_memo *memo)
{
	memset(memo->state, UNUSED, sizeof(memo->state));
	memo->innermost = NO_ENTRY;
}

static unsigned int hash_of(const struct sudoku_frame *frame)
{
	u64 hash = 0;

	for_each_band(band) {
		u64 sum = 0;

		for_each_digit(d)
			sum = 3 * sum + (frame->board.places[d][band] & frame->open[band]);
		hash = (hash + sum) * GOLDEN_RATIO;
	}
	return hash >> (64 - SUDOKU_MEMO_BITS);
}

/* Makes @entry describe the board of @frame. Returns true if it did so already. */
static bool overwrite(struct sudoku_memo_entry *entry, const struct sudoku_frame *frame)
{
	u32 changes = 0;

	for_each_band(band) {
		u32 open = frame->open[band];

		for_each_digit(d) {
			u32 rest = frame->board.places[d][band] & open;

			changes |= entry->rest[d][band] ^ rest;
			entry->rest[d][band] = rest;
		}
	}
	return !changes;
}

/*
 * Returns the number of solutions of the open board in @frame, whose index is @depth. Or else
 * it returns NULL, and starts to count them. @found is all the search's solutions so far.
 */
const u64 *sudoku_memo_enter(struct sudoku_memo *memo, const struct sudoku_frame *frame,
			     unsigned int depth, u64 found)
{
	unsigned int index = hash_of(frame);
	struct sudoku_memo_entry *entry = &memo->entries[index];

	if (memo->state[index] == COUNTING)
		return NULL;
	if (overwrite(entry, frame) && memo->state[index] == COUNTED)
		return &entry->count;
	entry->count = found;
	entry->depth = depth;
	entry->outer = memo->innermost;
	memo->innermost = index;
	memo->state[index] = COUNTING;
	return NULL;
}

/* Ends the boards from the frame @depth on. If they are not @exhausted, they are forgotten. */
void sudoku_memo_leave(struct sudoku_memo *memo, unsigned int depth, u64 found, bool exhausted)
{
	while (memo->innermost != NO_ENTRY && memo->entries[memo->innermost].depth >= depth) {
		struct sudoku_memo_entry *entry = &memo->entries[memo->innermost];

		entry->count = found - entry->count;
		memo->state[memo->innermost] = exhausted ? COUNTED : UNUSED;
		memo->innermost = entry->outer;
	}
}
