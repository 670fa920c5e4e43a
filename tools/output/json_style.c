// SPDX-License-Identifier: GPL-2.0
/* Results as JSON Lines: one object for each answer. */
#include <string.h>

#include "json.h"

void json_open_entry(const struct entry *entry)
{
	json_open_line();
	json_string("file", entry->source);
	json_number("line", entry->item.line);
	if (entry->item.kind == SUDOKU_ITEM_PUZZLE)
		json_cells("puzzle", entry->item.query.puzzle.cell);
}

void json_status(const struct entry *entry)
{
	json_string("status", status_name(entry->status));
	if (entry->status != SUDOKU_SOLVED && *entry->item.reason)
		json_string("reason", entry->item.reason);
}

static void print_listed(const struct entry *entry)
{
	if (!entry->listed) {
		json_open_entry(entry);
		json_open_array("solutions");
	}
	json_grid(NULL, entry->answer);
}

static void print_count(const char *count)
{
	json_string("status", status_name(strcmp(count, "0") ? SUDOKU_SOLVED : SUDOKU_UNSOLVABLE));
	json_numeral("count", count, strcspn(count, "+"));
	json_bool("exact", !strchr(count, '+'));
}

static void print_verdict(const struct entry *entry)
{
	json_status(entry);
	if (entry->status != SUDOKU_SOLVED)
		return;
	json_grid("solution", entry->answer);
	if (entry->item.query.mode != SUDOKU_MODE_ANY)
		json_bool("unique", !entry->several);
}

static void print_answer(const struct entry *entry)
{
	if (entry->listed)
		json_close_array();
	else
		json_open_entry(entry);

	if (entry->status == SUDOKU_SOLVED && entry_is_counted(entry))
		print_count(entry->answer);
	else
		print_verdict(entry);
	json_close_line();
}

const struct style json_style = { .listed = print_listed, .answer = print_answer };
