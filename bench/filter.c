// SPDX-License-Identifier: GPL-2.0
/*
 * The module's reader, solver and formatter as a program, for perf and gdb.
 *
 *	filter [ENGINE] < puzzles > answers
 *
 * It stages nothing, so the grids of a bad run are answered before its "invalid:".
 */

#include <unistd.h>

#include "bench/native.h"
#include "device/splitter.h"

/* The device leaves out the blank line before the first answer. */
static void put(const char *text, size_t len)
{
	static bool started;
	bool skip = !started && *text == '\n';

	fwrite(text + skip, 1, len - skip, stdout);
	started = true;
}

static void answer(const struct sudoku_item *item, const struct sudoku_engine *engine)
{
	enum sudoku_progress progress;
	char text[SUDOKU_ANSWER_MAX];

	if (item->kind == SUDOKU_ITEM_INVALID)
		put(text, sudoku_format_invalid(text, item));
	if (item->kind != SUDOKU_ITEM_PUZZLE)
		return;
	start(&item->query, engine);
	while ((progress = sudoku_search_slice(&search)) != SUDOKU_FINISHED)
		if (progress == SUDOKU_LISTED)
			put(text, sudoku_format_solution(text, &search.result.solution,
							 item->layout));
	put(text, sudoku_format_result(text, item, &search.result));
}

int main(int argc, char **argv)
{
	bool named = argc > 1 && strcmp(argv[1], "auto");
	const struct sudoku_engine *engine = named ? sudoku_engine_find(argv[1]) :
						     sudoku_engine_get(0);
	static u8 text[1 << 16], held[SUDOKU_LINE_MAX];
	static struct sudoku_splitter splitter = { .held = held };
	struct sudoku_item item;
	ssize_t len;

	if (!engine)
		errx(2, "this CPU has no engine \"%s\"", argv[1]);
	do {
		struct sudoku_input input = { .next = text };

		len = read(STDIN_FILENO, text, sizeof(text));
		if (len < 0)
			err(1, "standard input");
		input.end = text + len;
		input.then = len ? SUDOKU_INPUT_GOES_ON : SUDOKU_INPUT_ENDS;
		while (sudoku_splitter_next(&splitter, &input, &item)) {
			answer(&item, engine);
			sudoku_splitter_done(&splitter, &input, &item);
		}
	} while (len);
	return !!fflush(stdout);
}
