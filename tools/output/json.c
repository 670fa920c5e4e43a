// SPDX-License-Identifier: GPL-2.0
/* JSON, written by yajl. The lock of stdout guards it. */
#include <iconv.h>
#include <string.h>
#include <yajl/yajl_gen.h>

#include "json.h"

#define PLAIN_MAX	256

static yajl_gen writer;
static bool has_any_bytes;	/* what it has collected may be more than ASCII */

/* Returns 0 unless @text starts with a character. */
static int character_length(const char *text, size_t len)
{
	static iconv_t checker;
	char *from = (char *)text, wide[4], *to = wide;
	size_t room = sizeof(wide);

	checker = checker ?: iconv_open("UTF-16LE", "UTF-8");
	if (checker == (iconv_t)-1)
		die(EXIT_SYSTEM, "cannot check UTF-8: %m");
	iconv(checker, &from, &len, &to, &room);
	return from - text;
}

/* A file's name can hold any bytes, but JSON must be UTF-8. */
static void put(const char *text, size_t len)
{
	size_t good = 0;

	while (good < len) {
		int used = text[good] & 0x80 ? character_length(text + good, len - good) : 1;

		if (used > 0) {
			good += used;
			continue;
		}
		fwrite_unlocked(text, 1, good, stdout);
		fputs("\\ufffd", stdout);
		text += good + 1;
		len -= good + 1;
		good = 0;
	}
	fwrite_unlocked(text, 1, len, stdout);
}

/* Prints what the writer has collected. */
static void drain(void)
{
	const u8 *text;
	size_t len;

	yajl_gen_get_buf(writer, &text, &len);
	if (has_any_bytes)
		put((const char *)text, len);
	else
		fwrite_unlocked(text, 1, len, stdout);
	yajl_gen_clear(writer);
	has_any_bytes = false;
}

static yajl_gen member(const char *key)
{
	if (key)
		yajl_gen_string(writer, (const u8 *)key, strlen(key));
	return writer;
}

void json_open_line(void)
{
	writer = writer ?: yajl_gen_alloc(NULL);
	json_open_object(NULL);
}

void json_close_line(void)
{
	json_close_object();
	yajl_gen_reset(writer, "\n");
	drain();
}

void json_open_object(const char *key)
{
	yajl_gen_map_open(member(key));
}

void json_close_object(void)
{
	yajl_gen_map_close(writer);
}

void json_open_array(const char *key)
{
	yajl_gen_array_open(member(key));
}

void json_close_array(void)
{
	yajl_gen_array_close(writer);
}

/* yajl is slow to look for what it must escape. But a numeral it copies as it is. */
static void put_plain(const char *key, const char *plain, size_t len)
{
	char text[1 + PLAIN_MAX + 1];

	text[0] = '"';
	memcpy(text + 1, plain, len);
	text[1 + len] = '"';
	json_numeral(key, text, len + 2);
}

void json_string(const char *key, const char *value)
{
	size_t len = 0;

	while (value[len] >= ' ' && value[len] <= '~' && value[len] != '"' && value[len] != '\\')
		len++;
	if (!value[len] && len <= PLAIN_MAX) {
		put_plain(key, value, len);
		return;
	}
	has_any_bytes = true;
	yajl_gen_string(member(key), (const u8 *)value, strlen(value));
}

void json_grid(const char *key, const char *digits)
{
	put_plain(key, digits, SUDOKU_CELLS);
	if (!key)	/* a list of solutions can be of any length */
		drain();
}

void json_cells(const char *key, const u8 *cells)
{
	char digits[SUDOKU_CELLS];

	sudoku_write_plain(digits, cells);
	json_grid(key, digits);
}

void json_numeral(const char *key, const char *text, size_t len)
{
	yajl_gen_number(member(key), text, len);
}

void json_number(const char *key, u64 value)
{
	char text[sizeof("18446744073709551615")];

	json_numeral(key, text, spell_number(text, value) - text);
}

void json_bool(const char *key, bool value)
{
	yajl_gen_bool(member(key), value);
}

void json_null(const char *key)
{
	yajl_gen_null(member(key));
}
