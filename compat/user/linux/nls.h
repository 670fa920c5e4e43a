/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMPAT_LINUX_NLS_H
#define COMPAT_LINUX_NLS_H

#include <linux/types.h>

typedef u32 unicode_t;

/* For a sequence of several bytes. The C library's decoders depend on the locale. */
static inline int utf8_to_utf32(const u8 *s, int len, unicode_t *code)
{
	static const unicode_t least[] = { [2] = 0x80, 0x800, 0x10000 };
	int need = 2 + (*s >= 0xe0) + (*s >= 0xf0);

	if (len < need || *s >= 0xf8)
		return -1;
	*code = *s & 0x7f >> need;
	for (int i = 1; i < need; i++)
		*code = *code << 6 | (s[i] & 0x3f);
	return *code < least[need] || *code > 0x10ffff || *code >> 11 == 0x1b ? -1 : need;
}

#endif
