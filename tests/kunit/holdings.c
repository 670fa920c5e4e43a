// SPDX-License-Identifier: GPL-2.0
/* The fixture for cases that hold answers: small limits, and a check for leaks. */

#include "device/solve.h"
#include "device/stream.h"
#include "holdings.h"

static unsigned int user_limit_mb, total_limit_mb, max_guesses;

int holdings_init(struct kunit *test)
{
	user_limit_mb = sudoku_user_limit_mb;
	total_limit_mb = sudoku_total_limit_mb;
	max_guesses = sudoku_max_guesses;
	/* If answers are held already, the counts would be off. */
	if (blocks_held())
		return -EBUSY;
	sudoku_user_limit_mb = 1;
	sudoku_total_limit_mb = 16;
	return 0;
}

static void free_sheet(kuid_t uid)
{
	struct sudoku_stream *stream = sudoku_stream_open(uid, SUDOKU_WRITER);

	if (stream)
		sudoku_stream_close(stream);
}

void holdings_exit(struct kunit *test)
{
	free_sheet(ALICE);
	free_sheet(BOB);
	KUNIT_EXPECT_EQ(test, blocks_held(), 0);
	sudoku_user_limit_mb = user_limit_mb;
	sudoku_total_limit_mb = total_limit_mb;
	sudoku_max_guesses = max_guesses;
}

int blocks_held(void)
{
	return sudoku_quota_bytes_held() / SUDOKU_BLOCK_SIZE;
}

/* KUnit frees it when the case ends. */
void *zeroed(struct kunit *test, size_t size)
{
	void *memory = kunit_kzalloc(test, size, GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, memory);
	return memory;
}
