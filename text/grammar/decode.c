// SPDX-License-Identifier: GPL-2.0
/*
 * Each character becomes one byte, its ASCII twin if it has one, so that no
 * later stage knows of encodings. Bytes that are not UTF-8 count as letters,
 * which lets a title be in a legacy encoding.
 */
#include <linux/kernel.h>
#include <linux/nls.h>
#include <linux/string.h>

#include "compat/kernel.h"
#include "decode.h"

#define IGNORED	0

/* The first range that holds a character decides. All others are letters. */
static const struct twin {
	u16 first, last;
	u8 ascii;
} twins[] = {
	{ 0x2502, 0x2503, '|' },		/* box drawing: the uprights ... */
	{ 0x2506, 0x2507, '|' },
	{ 0x250a, 0x250b, '|' },
	{ 0x254e, 0x254f, '|' },
	{ 0x2551, 0x2551, '|' },
	{ 0x2500, 0x257f, '+' },		/* ... and the rest */
	{ 0x00a0, 0x00a0, ' ' },		/* no-break space */
	{ 0x00a6, 0x00a6, '|' },
	{ 0x00b7, 0x00b7, '.' },
	{ 0x00d7, 0x00d7, 'x' },
	{ 0x2000, 0x200a, ' ' },
	{ 0x200b, 0x200f, IGNORED },		/* zero width, and direction marks */
	{ 0x2010, 0x2015, '-' },
	{ 0x2018, 0x2019, '\'' },
	{ 0x201a, 0x201f, '"' },
	{ 0x2022, 0x2022, '.' },
	{ 0x202f, 0x202f, ' ' },
	{ 0x2060, 0x2060, IGNORED },
	{ 0x20e3, 0x20e3, IGNORED },		/* what makes a digit a keycap ... */
	{ 0xfe0f, 0xfe0f, IGNORED },		/* ... or an emoji */
	{ 0x2212, 0x2212, '-' },
	{ 0x2000, 0x2bff, SUDOKU_SYMBOL },
	{ 0x3000, 0x3000, ' ' },
	{ 0x3001, 0x3001, ',' },
	{ 0x30fb, 0x30fb, '.' },
	{ 0xfeff, 0xfeff, IGNORED },		/* byte order mark */
};

static u8 twin_of(unicode_t code)
{
	if (code >= 0xff01 && code <= 0xff5e)	/* full-width ASCII */
		return code - 0xff01 + '!';
	for (const struct twin *twin = twins; twin < twins + ARRAY_SIZE(twins); twin++)
		if (code >= twin->first && code <= twin->last)
			return twin->ascii;
	return SUDOKU_LETTER(code);
}

/* Adds a character that took up @bytes of the input. */
static enum sudoku_decoded put(struct sudoku_decoder *dec, u8 c, unsigned int bytes)
{
	dec->after_cr = false;
	if (dec->discard)
		return SUDOKU_DECODED_ALL;
	dec->bytes += bytes;
	if (dec->bytes > SUDOKU_LINE_MAX) {
		dec->discard = true;
		return SUDOKU_DECODED_TOO_LONG;
	}
	if (c != IGNORED)
		dec->chars.at[dec->chars.len++] = c;
	return SUDOKU_DECODED_ALL;
}

static enum sudoku_decoded put_code(struct sudoku_decoder *dec, unicode_t code, unsigned int bytes)
{
	if ((code >= ' ' && code <= '~') || code == '\t')
		return put(dec, code, bytes);
	if (code == '\n' || code == '\r') {
		bool ends_line = code == '\r' || !dec->after_cr;

		dec->after_cr = code == '\r';
		dec->started = true;
		return ends_line ? SUDOKU_DECODED_LINE : SUDOKU_DECODED_ALL;
	}
	if (code >= 0x80)
		return put(dec, twin_of(code), bytes);
	if (code == '\f' || code == 0x1a)	/* a new page; DOS's end of file */
		return put(dec, ' ', bytes);
	if (dec->discard)
		return put(dec, IGNORED, bytes);
	return put(dec, SUDOKU_SYMBOL, bytes) ?: SUDOKU_DECODED_CONTROL;
}

/* A sequence counts as a letter from its first byte on, until it turns out well-formed. */
static enum sudoku_decoded put_utf8(struct sudoku_decoder *dec, u8 byte)
{
	unicode_t code;

	if (byte < 0x80) {
		dec->nr_held = 0;
		return put_code(dec, byte, 1);
	}
	if (byte >= 0xc0 || !dec->nr_held || dec->discard) {
		dec->held[0] = byte;
		dec->nr_held = byte >= 0xc0;
		/* On its own, 0xa0 is the no-break space of Latin-1. */
		return put(dec, byte == 0xa0 ? ' ' : SUDOKU_LETTER(byte), 1);
	}
	dec->held[dec->nr_held++] = byte;
	if (utf8_to_utf32(dec->held, dec->nr_held, &code) < 0) {
		dec->nr_held %= sizeof(dec->held);
		return put(dec, IGNORED, 1);
	}
	dec->nr_held = 0;
	dec->chars.len--;
	return put(dec, twin_of(code), 1);
}

/* No twin is outside the first plane, so each half of a surrogate pair is a letter. */
static enum sudoku_decoded put_utf16(struct sudoku_decoder *dec, u8 byte)
{
	dec->held[dec->nr_held++] = byte;
	if (dec->nr_held < 2)
		return SUDOKU_DECODED_ALL;
	dec->nr_held = 0;
	return put_code(dec, dec->encoding == SUDOKU_UTF16LE ? get_unaligned_le16(dec->held) :
							       get_unaligned_be16(dec->held), 2);
}

static enum sudoku_decoded put_byte(struct sudoku_decoder *dec, u8 byte)
{
	if (dec->encoding != SUDOKU_UTF8)
		return put_utf16(dec, byte);
	/* UTF-16 starts with FF FE or FE FF. */
	if (byte < 0xfe || dec->started || dec->bytes != 1 || dec->held[0] != (byte ^ 1))
		return put_utf8(dec, byte);
	dec->encoding = byte == 0xfe ? SUDOKU_UTF16LE : SUDOKU_UTF16BE;
	dec->nr_held = 0;
	sudoku_decoder_keep(dec, dec->chars.len);
	return SUDOKU_DECODED_ALL;
}

/* Most text is printable ASCII, which needs no decoding. */
static size_t copy_ascii(struct sudoku_decoder *dec, const u8 *text, size_t len)
{
	u8 *to = dec->chars.at + dec->chars.len;
	size_t n;

	if (dec->encoding != SUDOKU_UTF8 || dec->nr_held || dec->discard)
		return 0;
	len = min_t(size_t, len, SUDOKU_LINE_MAX - dec->bytes);
	for (n = 0; n < len && text[n] >= ' ' && text[n] <= '~'; n++)
		to[n] = text[n];
	dec->bytes += n;
	dec->chars.len += n;
	dec->after_cr &= !n;
	return n;
}

/* Adds bytes to the line and moves @next past them, until there is something to report. */
enum sudoku_decoded sudoku_decode(struct sudoku_decoder *dec, const u8 **next, const u8 *end)
{
	enum sudoku_decoded decoded = SUDOKU_DECODED_ALL;
	const u8 *at = *next;

	while (at < end && !decoded) {
		at += copy_ascii(dec, at, end - at);
		if (at < end)
			decoded = put_byte(dec, *at++);
	}
	/* Take the LF of a CRLF too, so that the next line can take the short path. */
	if (at < end && *at == '\n' && dec->after_cr && dec->encoding == SUDOKU_UTF8)
		put_byte(dec, *at++);
	*next = at;
	return decoded;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_decode);

/* Drops the characters before @from. With the line's length, that starts a new line. */
void sudoku_decoder_keep(struct sudoku_decoder *dec, unsigned int from)
{
	dec->chars.len -= from;
	memmove(dec->chars.at, dec->chars.at + from, dec->chars.len);
	dec->bytes = dec->chars.len;
	dec->discard = false;
	if (!dec->chars.len && dec->encoding == SUDOKU_UTF8)
		dec->nr_held = 0;
}
