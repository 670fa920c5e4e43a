// SPDX-License-Identifier: GPL-2.0
/*
 * Bytes to lines. Each character becomes one byte: its ASCII twin if it has
 * one, so that no later stage knows of encodings. Bytes that are not UTF-8
 * count as letters, which lets a title be in a legacy encoding too.
 */
#include "parse.h"

#define CHAR_IGNORED	0

/* The first range that holds a character decides. All others are letters. */
static const struct {
	u16 first;
	u16 last;
	u8 twin;
} twins[] = {
	{ 0x00a0, 0x00a0, ' ' },		/* no-break space */
	{ 0x00a6, 0x00a6, '|' },
	{ 0x00b7, 0x00b7, '.' },
	{ 0x00d7, 0x00d7, 'x' },
	{ 0x2000, 0x200a, ' ' },
	{ 0x200b, 0x200f, CHAR_IGNORED },	/* zero width, and direction marks */
	{ 0x2010, 0x2015, '-' },
	{ 0x2018, 0x201f, '"' },
	{ 0x2022, 0x2022, '.' },
	{ 0x202f, 0x202f, ' ' },
	{ 0x2060, 0x2060, CHAR_IGNORED },
	{ 0x2212, 0x2212, '-' },
	{ 0x2502, 0x2503, '|' },		/* box drawing: the uprights ... */
	{ 0x2506, 0x2507, '|' },
	{ 0x250a, 0x250b, '|' },
	{ 0x254e, 0x254f, '|' },
	{ 0x2551, 0x2551, '|' },
	{ 0x2500, 0x257f, '+' },		/* ... and the rest */
	{ 0x2000, 0x2bff, CHAR_SYMBOL },
	{ 0x3000, 0x3000, ' ' },
	{ 0x3001, 0x3001, ',' },
	{ 0x30fb, 0x30fb, '.' },
	{ 0xfeff, 0xfeff, CHAR_IGNORED },	/* byte order mark */
};

static u8 twin_of(u32 code)
{
	unsigned int i;

	if (code >= 0xff01 && code <= 0xff5e)	/* full-width ASCII */
		return code - 0xff01 + '!';
	for (i = 0; i < ARRAY_SIZE(twins); i++)
		if (code >= twins[i].first && code <= twins[i].last)
			return twins[i].twin;
	return CHAR_LETTER;
}

static bool is_printable(u32 code)
{
	return code >= ' ' && code <= '~';
}

/* Accounts for a character of @bytes bytes, and keeps it if there is room. */
static void put(struct sudoku_parser *parser, u8 c, unsigned int bytes)
{
	struct sudoku_decoder *dec = &parser->decoder;

	dec->after_cr = false;
	if (dec->discard)
		return;
	if (dec->bytes + bytes > SUDOKU_LINE_MAX) {
		dec->discard = true;
		parser->event = SUDOKU_EVENT_TOO_LONG;
		return;
	}
	dec->bytes += bytes;
	if (c != CHAR_IGNORED)
		parser->line[dec->len++] = c;
}

static void put_code(struct sudoku_parser *parser, u32 code, unsigned int bytes)
{
	struct sudoku_decoder *dec = &parser->decoder;

	if (code == '\n' || code == '\r') {
		if (code == '\r' || !dec->after_cr)
			parser->event = SUDOKU_EVENT_LINE;
		dec->after_cr = code == '\r';
	} else if (is_printable(code) || code == '\t') {
		put(parser, code, bytes);
	} else if (code == '\f' || code == 0x1a) {	/* new page; DOS end of file */
		put(parser, ' ', bytes);
	} else if (code >= 0x80) {
		put(parser, twin_of(code), bytes);
	} else {
		put(parser, CHAR_SYMBOL, bytes);
		if (!dec->discard)
			parser->event = SUDOKU_EVENT_CONTROL;
	}
}

/*
 * A sequence is a letter from its first byte on, and is replaced if it turns
 * out well-formed. So one that breaks off needs no second look.
 */
static void decode_utf8(struct sudoku_parser *parser, u8 byte)
{
	struct sudoku_decoder *dec = &parser->decoder;

	if (dec->need && (byte & 0xc0) == 0x80) {
		dec->code = dec->code << 6 | (byte & 0x3f);
		if (--dec->need || dec->discard) {
			put(parser, CHAR_IGNORED, 1);
		} else {
			dec->len--;
			put(parser, twin_of(dec->code), 1);
		}
	} else if (byte < 0x80) {
		dec->need = 0;
		put_code(parser, byte, 1);
	} else {
		dec->need = (byte >= 0xc0) + (byte >= 0xe0) + (byte >= 0xf0);
		dec->code = byte & (0x3f >> dec->need);
		/* On its own, 0xa0 is the no-break space of Latin-1. */
		put(parser, byte == 0xa0 ? ' ' : CHAR_LETTER, 1);
	}
}

static void decode_utf16(struct sudoku_parser *parser, u8 byte)
{
	struct sudoku_decoder *dec = &parser->decoder;

	dec->need = !dec->need;
	if (dec->need)
		dec->code = byte;
	else if (dec->encoding == SUDOKU_UTF16LE)
		put_code(parser, byte << 8 | dec->code, 2);
	else
		put_code(parser, dec->code << 8 | byte, 2);
}

/* The first two bytes of the text may be FF FE or FE FF. */
static void decode_start(struct sudoku_parser *parser, u8 byte)
{
	struct sudoku_decoder *dec = &parser->decoder;

	if (byte >= 0xfe && !dec->len) {
		dec->code = byte;
		put(parser, CHAR_LETTER, 1);
	} else if (byte >= 0xfe && byte != dec->code) {
		*dec = (struct sudoku_decoder){
			.encoding = byte == 0xfe ? SUDOKU_UTF16LE : SUDOKU_UTF16BE,
		};
	} else {
		dec->encoding = SUDOKU_UTF8;
		decode_utf8(parser, byte);
	}
}

/* Most text is printable ASCII, which needs no decoding. */
static size_t copy_ascii(struct sudoku_parser *parser, const u8 *text, size_t len)
{
	struct sudoku_decoder *dec = &parser->decoder;
	u8 *to = parser->line + dec->len;
	size_t n;

	if (dec->encoding != SUDOKU_UTF8 || dec->need || dec->discard)
		return 0;
	len = min_t(size_t, len, SUDOKU_LINE_MAX - dec->bytes);
	for (n = 0; n < len && is_printable(text[n]); n++)
		to[n] = text[n];
	dec->bytes += n;
	dec->len += n;
	if (n)
		dec->after_cr = false;
	return n;
}

/**
 * sudoku_decode() - add bytes to the current line, up to the next event
 * @parser: a parser with no event to deal with
 * @text: the bytes
 * @len: how many there are; at least one
 *
 * Return: the bytes used. If there is an event now, the last one caused it.
 */
size_t sudoku_decode(struct sudoku_parser *parser, const u8 *text, size_t len)
{
	size_t used = 0;

	/* Stop after the LF of a CRLF too, so that the next line can take the shortcut. */
	if (parser->decoder.after_cr && parser->decoder.encoding == SUDOKU_UTF8 && *text == '\n') {
		parser->decoder.after_cr = false;
		return 1;
	}
	while (!parser->event) {
		used += copy_ascii(parser, text + used, len - used);
		if (used == len)
			break;
		if (parser->decoder.encoding == SUDOKU_UTF8)
			decode_utf8(parser, text[used++]);
		else if (parser->decoder.encoding == SUDOKU_UTF8_AT_START)
			decode_start(parser, text[used++]);
		else
			decode_utf16(parser, text[used++]);
	}
	return used;
}
