// SPDX-License-Identifier: GPL-2.0
/* To add a directive, add its name to the table and a case to apply(). */
#include <linux/kernel.h>

#include "line.h"

#define DEFAULT_LIST_LIMIT	1000
#define WORD_MAX		64

/* The first four are in the order of enum sudoku_mode. */
enum directive { SMALLEST, ANY, UNIQUE, COUNT, ALL, FORMAT, ERRORS, END };

static const char *const names[] = {
	"@smallest", "@any", "@unique", "@count", "@all", "@format", "@errors", "@end",
};

static const char *const layouts[] = { "line", "rows", "spaced", "boxed", "auto" };

static const char *set_mode(struct sudoku_settings *settings, int mode, const char *limit)
{
	settings->mode = mode == ALL ? COUNT : mode;
	settings->list = mode == ALL;
	settings->limit = settings->list ? DEFAULT_LIST_LIMIT : 0;
	if (limit && (*limit == '+' || kstrtoull(limit, 10, &settings->limit) || !settings->limit))
		return "the limit of @count or @all must be a whole number from 1 to 2^64-1";
	return NULL;
}

/* Returns NULL, or what is wrong. */
static const char *apply(struct sudoku_settings *settings, char *value)
{
	int directive = match_string(names, ARRAY_SIZE(names), strsep(&value, "="));
	int layout = match_string(layouts, ARRAY_SIZE(layouts), value ?: "");

	if (value && (directive == END || (directive >= 0 && directive < COUNT)))
		return "this directive takes no value";
	switch (directive) {
	case SMALLEST ... ALL:
		return set_mode(settings, directive, value);
	case END:
		settings->end = true;
		return NULL;
	case FORMAT:
		settings->has_layout = layout <= SUDOKU_LAYOUT_BOXED;
		settings->layout = layout;
		return layout < 0 ? "@format takes auto, line, rows, spaced or boxed" : NULL;
	case ERRORS:
		settings->strict = !strcmp(value ?: "", "fail");
		if (settings->strict || !strcmp(value ?: "", "answers"))
			return NULL;
		return "@errors takes fail or answers";
	}
	return "unknown directive, try @smallest, @any, @unique, @count, @all or @format";
}

/* Takes the directives from the start of @text. Returns NULL, or what is wrong with one. */
const char *sudoku_obey(struct sudoku_settings *settings, struct sudoku_span *text)
{
	const char *error = NULL;

	while (!error && span_starts_with(span_skip(*text, CLASS_SPACE), "@")) {
		struct sudoku_span word = span_take_word(text, CLASS_SPACE);
		char copy[WORD_MAX + 1] = "";

		if (span_len(word) > WORD_MAX || span_count_byte(word, '\0'))
			return "the directive is too long, or is no text";
		error = apply(settings, memcpy(copy, word.start, span_len(word)));
	}
	return error;
}
