// SPDX-License-Identifier: GPL-2.0
/* JSON and JSON Lines, read by yajl. */
#include <ctype.h>
#include <string.h>
#include <yajl/yajl_parse.h>

#include "values.h"

static struct {
	yajl_handle parser;
	size_t silence;		/* the bytes since the parser last told of anything */
	bool at_line_start, ignoring_line;
	enum { READING, SKIPPING, STOPPED } state;
} json;

static int value(const void *text, size_t len, enum value_kind kind)
{
	json.silence = 0;
	on_value(text, len, kind);
	return 1;
}

static int null(void *unused)
{
	return value("null", 4, VALUE_WORD);
}

static int boolean(void *unused, int truth)
{
	return value(truth ? "true" : "false", truth ? 4 : 5, VALUE_WORD);
}

static int number(void *unused, const char *text, size_t len)
{
	return value(text, len, VALUE_NUMBER);
}

static int string(void *unused, const u8 *text, size_t len)
{
	return value(text, len, VALUE_STRING);
}

static int key(void *unused, const u8 *text, size_t len)
{
	on_key((const char *)text, len);
	return 1;
}

static int open_level(bool is_object)
{
	json.silence = 0;
	if (walk.depth == DEPTH_MAX - 1)
		return 0;
	on_open(is_object);
	return 1;
}

static int open_object(void *unused)
{
	return open_level(true);
}

static int open_array(void *unused)
{
	return open_level(false);
}

static int close_level(void *unused)
{
	on_close();
	return 1;
}

static void restart(void)
{
	static const yajl_callbacks callbacks = {
		null, boolean, NULL, NULL, number, string,
		open_object, key, close_level, open_array, close_level,
	};

	if (json.parser)
		yajl_free(json.parser);
	json.parser = yajl_alloc(&callbacks, NULL, NULL);
	yajl_config(json.parser, yajl_allow_comments, 1);
	yajl_config(json.parser, yajl_allow_multiple_values, 1);
	yajl_config(json.parser, yajl_dont_validate_strings, 1);
	json.silence = 0;
	json.state = READING;
	on_restart();
}

/* In JSON Lines the next line is a new start. In one long document nothing is. */
static void fail(void)
{
	u8 *message = yajl_get_error(json.parser, 0, NULL, 0);
	const char *cause = strchr((char *)message, ':') ?: ": it is cut short";
	bool in_lines = records_are_lines();

	if (json.silence > RECORD_MAX)
		cause = ": a value is over 1 MiB long";
	else if (walk.depth == DEPTH_MAX - 1)
		cause = ": it is nested too deeply";
	if (!walk.surveying)
		record_fault(in_lines ? on_restart() : walk.line, "bad JSON%s%.*s",
			     in_lines ? "" : ", and the rest is not read",
			     (int)strcspn(cause, "\n."), cause);
	yajl_free_error(json.parser, message);
	json.state = in_lines ? SKIPPING : STOPPED;
}

/* It also takes Python's NaN, and a comma between the lines of JSON Lines. */
static bool parse(const u8 *text, size_t len)
{
	const u8 *nan = memmem(text, len, "NaN", 3);
	size_t used;

	if (nan > text && strchr(":,[ ", nan[-1]))
		return parse(text, nan - text) && parse((const u8 *)"null", 4) &&
		       parse(nan + 3, text + len - (nan + 3));
	if (yajl_parse(json.parser, text, len) == yajl_status_ok)
		return true;
	used = yajl_get_bytes_consumed(json.parser);
	if (walk.depth || !used || used > len || text[used - 1] != ',' || !records_are_lines())
		return false;
	restart();
	return parse(text + used, len - used);
}

/* A comment, a Markdown fence, or a bare puzzle among records: no JSON, and yet no fault. */
static bool take_other_line(const u8 *line, size_t len)
{
	if ((isdigit(*line) || *line == '.') && !walk.depth && records_are_lines()) {
		while (isspace(line[len - 1]))
			len--;
		on_value((const char *)line, len, VALUE_STRING);
		return true;
	}
	return *line == '#' || *line == '`';
}

static void feed(const u8 *piece, size_t len, u64 line)
{
	bool starts_value = json.at_line_start && !isspace(*piece) && !strchr("]}", *piece);
	bool was_open;

	walk.line = line;
	if (json.state == SKIPPING && starts_value)
		restart();
	if (json.at_line_start)
		json.ignoring_line = json.state == READING && take_other_line(piece, len);
	json.at_line_start = piece[len - 1] == '\n' || piece[len - 1] == '\r';
	if (json.state != READING || json.ignoring_line)
		return;
	was_open = walk.depth;
	json.silence += len;
	if (parse(piece, len) && json.silence <= RECORD_MAX)
		return;
	fail();
	/* The fault was that the line before had been cut short. */
	if (json.state == SKIPPING && starts_value && was_open && *piece == '{') {
		restart();
		if (!parse(piece, len))
			fail();
	}
}

static void end(u64 line)
{
	if (json.state == READING && yajl_complete_parse(json.parser) != yajl_status_ok)
		fail();
}

static void make_pass(const u8 *text, size_t len, bool surveying)
{
	size_t piece;

	walk.surveying = surveying;
	json.at_line_start = true;
	on_rewind(surveying);
	restart();
	for (size_t at = 0; at < len && json.state != STOPPED; at += piece) {
		piece = piece_length(text + at, len - at);
		feed(text + at, piece, 1);
	}
}

static bool begin(const u8 *text, size_t len)
{
	/* The first pass chooses the key, and the second finds the list of those that have it. */
	survey_begin();
	make_pass(text, len, true);
	if (!survey_choose(text, len, true) &&
	    !(options.command == COMMAND_VERIFY && !options.field &&
	      survey_choose(text, len, false) && name_of(ROLE_SOLUTION)))
		return false;
	make_pass(text, len, true);
	/* The module's reader takes much that is not quite JSON, such as a comma too many. */
	if (json.state == STOPPED && !options.field && text_has(text, len, TEXT_PUZZLE))
		return false;
	make_pass(text, 0, false);
	return true;
}

const struct format json_format = { begin, feed, end };
