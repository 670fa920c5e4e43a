// SPDX-License-Identifier: GPL-2.0
/* Results for a pipe: byte for byte what the device says of the same input. */
#include <unistd.h>

#include "output.h"

static bool started;

const char *status_name(enum sudoku_status status)
{
	static const char * const names[] = {
		[SUDOKU_SOLVED]		= "solved",
		[SUDOKU_UNSOLVABLE]	= "unsolvable",
		[SUDOKU_MULTIPLE]	= "multiple",
		[SUDOKU_GAVE_UP]	= "gave-up",
		[SUDOKU_INVALID]	= "invalid",
	};

	return names[status];
}

/* Writes no NUL, and returns the end. sprintf() would take as long as an easy puzzle does. */
char *spell_number(char *text, u64 number)
{
	if (number >= 10)
		text = spell_number(text, number / 10);
	*text = '0' + number % 10;
	return text + 1;
}

static void print_solution(const struct entry *entry)
{
	char text[SUDOKU_ANSWER_MAX];
	struct sudoku_grid grid;
	size_t len, skip;

	if (entry->item.layout == SUDOKU_LAYOUT_LINE) {
		fwrite_unlocked(entry->answer, 1, SUDOKU_CELLS, stdout);
		putchar_unlocked('\n');
		started = true;
		return;
	}
	sudoku_read_plain((const u8 *)entry->answer, grid.cell);
	len = sudoku_format_solution(text, &grid, entry->item.layout);

	/* No blank line stands before the first answer. */
	skip = !started && text[0] == '\n';
	fwrite_unlocked(text + skip, 1, len - skip, stdout);
	started = true;
}

static void print_answer(const struct entry *entry)
{
	const struct sudoku_item *item = &entry->item;

	if (entry->status != SUDOKU_SOLVED)
		printf("%s: line %llu%s%s\n", status_name(entry->status), item->line,
		       *item->reason ? ": " : "", item->reason);
	else if (entry_is_counted(entry))
		printf("%s%s\n", item->query.list ? "total: " : "", entry->answer);
	else
		print_solution(entry);
	started = true;
}

/* At a terminal its message is enough. */
void print_failure(const struct entry *entry)
{
	if (options.json)
		json_style.answer(entry);
	else if (!isatty(STDOUT_FILENO))
		print_answer(entry);
}

const struct style plain_style = { .listed = print_solution, .answer = print_answer };
