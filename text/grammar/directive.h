/* SPDX-License-Identifier: GPL-2.0 */
/* The words that start with @, at the start of a line. */
#ifndef SUDOKU_DIRECTIVE_H
#define SUDOKU_DIRECTIVE_H

#include "solver/grid.h"

/* What the directives have set. All zeros is the default. */
struct sudoku_settings {
	u64 limit;		/* these three as in struct sudoku_query */
	u8 mode;
	bool list;
	bool has_layout;	/* solutions are written in @layout, not like their puzzles */
	u8 layout;
	bool only_answers;	/* bad text fails no write */
	bool end;		/* the text ends here, and another begins */
};

const char *sudoku_read_directives(struct sudoku_settings *settings, const u8 *text, size_t len);

#endif /* SUDOKU_DIRECTIVE_H */
