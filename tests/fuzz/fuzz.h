/* SPDX-License-Identifier: GPL-2.0 */
/* What the fuzz targets share. */
#ifndef SUDOKU_FUZZ_H
#define SUDOKU_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include <linux/kernel.h>
#include <linux/string.h>

#include "tests/kunit/reference.h"

/* An oracle. libFuzzer saves the input that makes one abort. */
#define require(condition) require_at(condition, #condition, __FILE__, __LINE__)

static inline void require_at(bool holds, const char *condition, const char *file, int line)
{
	if (holds)
		return;
	fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
	abort();
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

#endif /* SUDOKU_FUZZ_H */
