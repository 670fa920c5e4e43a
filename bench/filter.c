// SPDX-License-Identifier: GPL-2.0
/*
 * The module's parser, solver and formatter as a program, for perf and gdb.
 *
 *	filter [ENGINE] < puzzles > answers
 */

#include <unistd.h>

#include "text/format.h"
#include "bench/native.h"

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
		put(text, sudoku_format_problem(text, "invalid", item->line, item->reason));
	if (item->kind != SUDOKU_ITEM_PUZZLE)
		return;
	sudoku_search_start(&search, &item->query, engine, MAX_GUESSES);
	while ((progress = sudoku_search_slice(&search)) != SUDOKU_FINISHED)
		if (progress == SUDOKU_LISTED)
			put(text, sudoku_format_solution(text, &search.result.solution,
							 item->layout));
	put(text, sudoku_format_result(text, item, &search.result));
}

int main(int argc, char **argv)
{
	const struct sudoku_engine *engine = sudoku_engine_find(argc > 1 ? argv[1] : "auto");
	static u8 line[SUDOKU_LINE_MAX], text[1 << 16];
	struct sudoku_parser parser;
	struct sudoku_item item;
	ssize_t len;

	if (!engine)
		errx(2, "this CPU has no engine \"%s\"", argv[1]);
	sudoku_parser_init(&parser, line);
	while ((len = read(STDIN_FILENO, text, sizeof(text))) > 0) {
		for (ssize_t used = 0; used < len; answer(&item, engine))
			used += sudoku_parse(&parser, text + used, len - used, &item);
	}
	if (len)
		err(1, "standard input");
	do {
		sudoku_parse_end(&parser, &item);
		answer(&item, engine);
	} while (item.kind != SUDOKU_ITEM_NONE);
	return !!fflush(stdout);
}
