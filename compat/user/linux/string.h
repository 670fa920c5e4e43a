/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMPAT_LINUX_STRING_H
#define COMPAT_LINUX_STRING_H

#include <string.h>

#include <linux/types.h>

static inline int match_string(const char *const *array, size_t n, const char *string)
{
	for (size_t i = 0; i < n; i++)
		if (!strcmp(array[i], string))
			return i;
	return -1;
}

#endif
