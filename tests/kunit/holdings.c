// SPDX-License-Identifier: GPL-2.0
/* The fixture for cases that hold answers: small limits, and a check for leaks. */

#include "device/stream.h"
#include "holdings.h"

static unsigned int user_limit_mb, total_limit_mb, max_guesses;
static struct sudoku_user *alice, *bob;

struct sudoku_user *user_of(kuid_t uid)
{
	return uid_eq(uid, ALICE) ? alice : bob;
}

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
	alice = sudoku_user_get(ALICE);
	bob = sudoku_user_get(BOB);
	return alice && bob ? 0 : -ENOMEM;
}

static void free_user(struct sudoku_user *user)
{
	struct sudoku_stream *stream;

	if (!user)
		return;
	stream = sudoku_stream_open(user->uid, SUDOKU_WRITER);
	if (!IS_ERR(stream))
		sudoku_stream_close(stream);
	sudoku_user_put(user);
}

void holdings_exit(struct kunit *test)
{
	free_user(alice);
	free_user(bob);
	alice = NULL;
	bob = NULL;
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
