// SPDX-License-Identifier: GPL-2.0
/* The words that start with @, at the start of a line. */
#include "parse.h"

#define DEFAULT_LIST_LIMIT	1000

static const struct mode_directive {
	const char *name;
	enum sudoku_mode mode;
	bool list;
	u32 limit;
} modes[] = {
	{ "@smallest",	SUDOKU_MODE_SMALLEST,	false,	SUDOKU_DEFAULT_LIMIT },
	{ "@any",	SUDOKU_MODE_ANY,	false,	SUDOKU_DEFAULT_LIMIT },
	{ "@unique",	SUDOKU_MODE_UNIQUE,	false,	SUDOKU_DEFAULT_LIMIT },
	{ "@count",	SUDOKU_MODE_COUNT,	false,	SUDOKU_DEFAULT_LIMIT },
	{ "@all",	SUDOKU_MODE_COUNT,	true,	DEFAULT_LIST_LIMIT },
};

static const char *const layouts[] = {
	[SUDOKU_LAYOUT_LINE]	= "line",
	[SUDOKU_LAYOUT_ROWS]	= "rows",
	[SUDOKU_LAYOUT_SPACED]	= "spaced",
	[SUDOKU_LAYOUT_BOXED]	= "boxed",
};

/* A piece of the line. It has no NUL at its end. */
struct token {
	const u8 *text;
	size_t len;
};

static bool token_is(struct token token, const char *name)
{
	return token.len == strlen(name) && !memcmp(token.text, name, token.len);
}

static const char *set_format(struct sudoku_settings *settings, struct token value)
{
	unsigned int i;

	settings->forced = !token_is(value, "auto");
	for (i = 0; i < ARRAY_SIZE(layouts); i++) {
		if (token_is(value, layouts[i])) {
			settings->layout = i;
			return NULL;
		}
	}
	return settings->forced ? "@format takes auto, line, rows, spaced or boxed" : NULL;
}

/* Returns the number, or 0 if it is none or does not fit. */
static u64 read_limit(struct token value)
{
	unsigned int digit;
	u64 limit = 0;
	size_t i;

	for (i = 0; i < value.len; i++) {
		digit = value.text[i] - '0';
		if (digit > 9 || limit > U64_MAX / 10 || limit * 10 > U64_MAX - digit)
			return 0;
		limit = limit * 10 + digit;
	}
	return limit;
}

static const char *apply(struct sudoku_settings *settings, struct token word)
{
	const u8 *equals = memchr(word.text, '=', word.len);
	struct token name = word, value = { word.text, 0 };
	const struct mode_directive *d;

	if (equals) {
		name.len = equals - word.text;
		value = (struct token){ equals + 1, word.len - name.len - 1 };
	}
	if (token_is(name, "@format"))
		return set_format(settings, value);

	for (d = modes; d < modes + ARRAY_SIZE(modes); d++) {
		if (!token_is(name, d->name))
			continue;
		if (equals && d->mode != SUDOKU_MODE_COUNT)
			return "only the directives @count, @all and @format take a value";
		settings->mode = d->mode;
		settings->list = d->list;
		settings->limit = equals ? read_limit(value) : d->limit;
		return settings->limit ? NULL :
		       "the limit of @count or @all must be a whole number from 1 to 2^64-1";
	}
	return "unknown directive, try @smallest, @any, @unique, @count, @all or @format";
}

/* Returns the end of the white space at @pos, or of the word if @white is false. */
static unsigned int skip(const struct sudoku_scan *scan, unsigned int pos, bool white)
{
	while (pos < scan->len && (scan->text[pos] == ' ' || scan->text[pos] == '\t') == white)
		pos++;
	return pos;
}

/* Does the next word start with @? */
bool sudoku_has_directive(const struct sudoku_scan *scan)
{
	unsigned int pos = skip(scan, scan->pos, true);

	return pos < scan->len && scan->text[pos] == '@';
}

/**
 * sudoku_read_directives() - read the directives at the start of a line
 * @scan: the line; moves past them
 * @settings: changed as they say, and of no use after an error
 *
 * Return: NULL, or what is wrong with the first bad one.
 */
const char *sudoku_read_directives(struct sudoku_scan *scan,
				   struct sudoku_settings *settings)
{
	const char *error = NULL;
	unsigned int start;

	while (!error && sudoku_has_directive(scan)) {
		start = skip(scan, scan->pos, true);
		scan->pos = skip(scan, start, false);
		error = apply(settings, (struct token){ scan->text + start, scan->pos - start });
	}
	return error;
}
