/* SPDX-License-Identifier: GPL-2.0 */
/* The fixture for cases that hold answers: small limits, and a check for leaks. */
#ifndef SUDOKU_HOLDINGS_H
#define SUDOKU_HOLDINGS_H

#include <kunit/test.h>
#include <linux/sizes.h>

#include "device/user.h"

/* No real user's sheet is in the way of these. */
#define ALICE		KUIDT_INIT(0xfffffff0)
#define BOB		KUIDT_INIT(0xfffffff1)

#define BLOCKS_PER_MB	(SZ_1M / SUDOKU_BLOCK_SIZE)

/* Each user may hold 1 MiB. In the end the sheets of both are freed, and nothing is left. */
int holdings_init(struct kunit *test);
void holdings_exit(struct kunit *test);

/* ALICE or BOB, who each count as having one file open for the whole case. */
struct sudoku_user *user_of(kuid_t uid);
int blocks_held(void);
void *zeroed(struct kunit *test, size_t size);

#endif /* SUDOKU_HOLDINGS_H */
