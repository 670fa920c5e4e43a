// SPDX-License-Identifier: GPL-2.0
/* The set of puzzles that verify has seen: a hash table, with about 80 bytes for each. */
#include <string.h>

#include <linux/unaligned.h>

#include "commands.h"

#define WORDS		5	/* for 80 cells, two to a byte */
#define BLOCK_BITS	12

struct known {
	u64 words[WORDS];
	struct place place;
	u8 last_cell;
};

/* The hash is in the slot, so that a miss touches no puzzle. */
struct slot {
	u32 hash, number;	/* from 1 */
};

static struct known *blocks[1 << (32 - BLOCK_BITS)];
static struct slot *slots;
static size_t nr_slots;
static u32 count;

static struct known *known_at(u32 number)
{
	struct known **block = &blocks[number >> BLOCK_BITS];

	if (!*block)
		*block = xcalloc(BIT(BLOCK_BITS), sizeof(**block));
	return *block + number % BIT(BLOCK_BITS);
}

static u32 pack(struct known *known, const struct sudoku_grid *puzzle)
{
	u64 hash = puzzle->cell[SUDOKU_CELLS - 1];

	known->last_cell = hash;
	for (int i = 0; i < WORDS; i++) {
		known->words[i] = get_unaligned_le64(&puzzle->cell[16 * i]) |
				  get_unaligned_le64(&puzzle->cell[16 * i + 8]) << 4;
		hash = (hash ^ hash >> 32 ^ known->words[i]) * 0x9e3779b97f4a7c15;
	}
	return hash >> 32;
}

static bool is_same(const struct known *a, const struct known *b)
{
	return !memcmp(a->words, b->words, sizeof(a->words)) && a->last_cell == b->last_cell;
}

/* The slot of this puzzle, or else a free one. Without @known, it is not there. */
static struct slot *find_slot(u32 hash, const struct known *known)
{
	for (size_t at = hash;; at++) {
		struct slot *slot = &slots[at & (nr_slots - 1)];

		if (!slot->number ||
		    (known && slot->hash == hash && is_same(known_at(slot->number), known)))
			return slot;
	}
}

static void grow(void)
{
	struct slot *old = slots, *end = slots + nr_slots;

	nr_slots = nr_slots ? 2 * nr_slots : 1024;
	slots = xcalloc(nr_slots, sizeof(*slots));
	for (struct slot *slot = old; slot < end; slot++)
		if (slot->number)
			*find_slot(slot->hash, NULL) = *slot;
	free(old);
}

/* Returns where the puzzle was seen before, or else notes that it is @here and returns NULL. */
const struct place *seen_before(const struct sudoku_grid *puzzle, struct place here)
{
	struct known known = { .place = here };
	u32 hash = pack(&known, puzzle);
	struct slot *slot;

	if (count == INT_MAX)
		die(EXIT_BAD_INPUT, "verify takes at most %d different puzzles", INT_MAX);
	if (count >= nr_slots / 2)
		grow();
	slot = find_slot(hash, &known);
	if (slot->number)
		return &known_at(slot->number)->place;
	*slot = (struct slot){ hash, ++count };
	*known_at(count) = known;
	return NULL;
}
