// SPDX-License-Identifier: GPL-2.0
/* A directive is one row of directives[] and one handler. docs/reader.md adds one. */
#include <linux/kernel.h>
#include <linux/string.h>

#include "directive.h"

#define DEFAULT_LIST_LIMIT	1000
#define WORD_MAX		64

/* A handler gets what follows the "=", or NULL. It returns NULL, or what is wrong. */
struct directive {
	const char *name;
	const char *(*handle)(struct sudoku_settings *settings, const char *value, int argument);
	int argument;
	bool takes_value;
};

static const char *set_mode(struct sudoku_settings *settings, const char *value, int mode)
{
	settings->mode = mode;
	settings->list = false;
	settings->limit = 0;
	return NULL;
}

static const char *set_count(struct sudoku_settings *settings, const char *value, int list)
{
	settings->mode = SUDOKU_MODE_COUNT;
	settings->list = list;
	settings->limit = list ? DEFAULT_LIST_LIMIT : SUDOKU_DEFAULT_LIMIT;
	if (value && (*value == '+' || kstrtoull(value, 10, &settings->limit) || !settings->limit))
		return "the limit of @count or @all must be a whole number from 1 to 2^64-1";
	return NULL;
}

static const char *set_format(struct sudoku_settings *settings, const char *value, int unused)
{
	static const char *const layouts[] = { "line", "rows", "spaced", "boxed", "auto" };
	int layout = match_string(layouts, ARRAY_SIZE(layouts), value ?: "");

	settings->has_layout = layout <= SUDOKU_LAYOUT_BOXED;
	settings->layout = layout;
	return layout < 0 ? "@format takes auto, line, rows, spaced or boxed" : NULL;
}

static const char *set_errors(struct sudoku_settings *settings, const char *value, int unused)
{
	static const char *const ways[] = { "fail", "answers" };
	int way = match_string(ways, ARRAY_SIZE(ways), value ?: "");

	settings->only_answers = way == 1;
	return way < 0 ? "@errors takes fail or answers" : NULL;
}

static const char *set_end(struct sudoku_settings *settings, const char *value, int unused)
{
	settings->end = true;
	return NULL;
}

static const struct directive directives[] = {
	{ "@smallest",	set_mode,	SUDOKU_MODE_SMALLEST },
	{ "@any",	set_mode,	SUDOKU_MODE_ANY },
	{ "@unique",	set_mode,	SUDOKU_MODE_UNIQUE },
	{ "@count",	set_count,	false, .takes_value = true },
	{ "@all",	set_count,	true, .takes_value = true },
	{ "@format",	set_format,	.takes_value = true },
	{ "@errors",	set_errors,	.takes_value = true },
	{ "@end",	set_end },
};

static const char *apply(struct sudoku_settings *settings, char *value)
{
	const char *name = strsep(&value, "=");

	for (const struct directive *d = directives; d < directives + ARRAY_SIZE(directives); d++) {
		if (strcmp(name, d->name))
			continue;
		if (value && !d->takes_value)
			return "this directive takes no value";
		return d->handle(settings, value, d->argument);
	}
	return "unknown directive, try @smallest, @any, @unique, @count, @all or @format";
}

/**
 * sudoku_read_directives() - obey some directives
 * @settings: changed as they say, and of no use after an error
 * @text: directives and white space
 * @len: its length
 *
 * Return: NULL, or what is wrong with the first bad one.
 */
const char *sudoku_read_directives(struct sudoku_settings *settings, const u8 *text, size_t len)
{
	const char *error = NULL;
	char word[WORD_MAX + 1];
	size_t n = 0;

	for (size_t pos = 0; pos <= len && !error; pos++) {
		if (pos < len && text[pos] != ' ' && text[pos] != '\t') {
			if (n == WORD_MAX)
				return "the directive is too long";
			word[n++] = text[pos];
		} else if (n) {
			word[n] = '\0';
			error = apply(settings, word);
			n = 0;
		}
	}
	return error;
}
