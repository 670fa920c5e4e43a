// SPDX-License-Identifier: GPL-2.0
/* Any bytes, through the adapters of sudokuctl. This file stands in for operands.c. */

#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
#include "tools/input/adapters.h"

#define LAST	"060000080000409006705000400002790004000000000800002165300020000050900000609873000"

struct options options;

static struct entry entry;
static bool filled, accounted;

void die(enum exit_code code, const char *fmt, ...)
{
	abort();
}

void *xcalloc(size_t nr, size_t size)
{
	void *memory = calloc(nr, size);

	require(memory);
	return memory;
}

void input_hand_over(void)
{
	struct sudoku_grid last;

	if (!filled)
		return;
	filled = false;
	grid_from_text(&last, LAST);
	if (entry.item.kind == SUDOKU_ITEM_INVALID) {
		require(*entry.item.reason);
		for (const char *c = entry.item.reason; *c; c++)
			require(*c >= ' ' && *c <= '~');
	}
	for (int i = 0; entry.item.kind == SUDOKU_ITEM_PUZZLE && i < SUDOKU_CELLS; i++)
		require(entry.item.query.puzzle.cell[i] <= 9);
	accounted |= entry.item.kind == SUDOKU_ITEM_INVALID ||
		     same_grid(&entry.item.query.puzzle, &last) ||
		     (options.command == COMMAND_VERIFY && entry.row.nr_stored);
}

struct entry *input_new_entry(void)
{
	input_hand_over();
	filled = true;
	return &entry;
}

/* Whatever comes before it, a last puzzle is answered, checked or reported. */
static void read_all(const u8 *data, size_t size, enum command command)
{
	static const char last[] = "\n" LAST "\n";
	int fd = memfd_create("input", 0);
	static struct source source;

	require(write(fd, data, size) == size && write(fd, last, strlen(last)) == strlen(last));
	lseek(fd, 0, SEEK_SET);
	options.command = command;
	accounted = false;
	source_open(&source, fd);
	text_read(&source, NULL);
	input_hand_over();
	require(accounted || source.decoder);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	read_all(data, size, COMMAND_SOLVE);
	read_all(data, size, COMMAND_VERIFY);
	return 0;
}
