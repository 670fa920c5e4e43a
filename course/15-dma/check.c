// SPDX-License-Identifier: GPL-2.0
#include "card.h"

#define MANY	(2 * CARD_RING_SIZE + 3)

/* The card holds all that it is given, in the order of @questions, and its ring ends up full. */
static void fill_ring(struct question *questions, int count)
{
	card("hold");
	while_doing("With %d files that have each written a puzzle:", count);
	for (int i = 0; i < count; i++) {
		questions[i] = ask();
		await_jobs(i < CARD_RING_SIZE ? i + 1 : CARD_RING_SIZE);
		if (card_status("window"))
			fail("the driver uses the window, and must use the rings");
	}
}

static void fills_the_ring(void)
{
	struct question questions[CARD_RING_SIZE];

	fill_ring(questions, CARD_RING_SIZE);
	expect_memory_mapped();
	for (int i = 0; i < CARD_RING_SIZE; i++) {
		card("finish 1");
		expect_answer(questions[i]);
	}
	card("hold 0");
	expect_answer_from_card();
}

static void answers_in_any_order(void)
{
	struct question questions[CARD_RING_SIZE];

	fill_ring(questions, CARD_RING_SIZE);
	for (int left = CARD_RING_SIZE; left; left--) {
		int nth = left > 1 ? 1 + random() % (left - 1) : 0;

		while_doing("When the card ends job %d of the %d that it has:", nth + 1, left);
		card("finish %d", nth + 1);
		AWAIT(is_answered(questions[nth]) || is_answered(questions[0]), "an answer");
		if (!is_answered(questions[nth]))
			fail("the oldest job has ended in its place: look at the completion's tag");
		expect_answer(questions[nth]);
		for (int i = nth; i < left - 1; i++)
			questions[i] = questions[i + 1];
	}
}

static void shares_an_interrupt(void)
{
	struct question questions[CARD_RING_SIZE];

	fill_ring(questions, CARD_RING_SIZE);
	while_doing("With one interrupt for %d completions:", CARD_RING_SIZE);
	card("lose %d", CARD_RING_SIZE - 1);
	card("hold 0");
	expect_answers(questions, CARD_RING_SIZE);
}

static void outgrows_the_ring(void)
{
	struct question questions[MANY];

	fill_ring(questions, MANY);
	card("slow 5");
	card("shuffle");
	card("hold 0");
	expect_answers(questions, MANY);
}

static void files_may_close(void)
{
	struct question questions[CARD_RING_SIZE + 4];
	int count = CARD_RING_SIZE + 4;

	fill_ring(questions, count);
	while_doing("When files are closed while the card has their jobs, or while they wait:");
	for (int i = 0; i < count; i += 2) {
		waiting_for("close() to return");
		close(questions[i].fd);
	}
	expect_memory_mapped();
	card("hold 0");
	for (int i = 1; i < count; i += 2)
		expect_answer(questions[i]);
	await_jobs(0);
}

static void ask_again_and_again(int number)
{
	for (int round = 0; round < 3; round++) {
		struct question question = ask();

		if (random() % 2) {
			question.cell = puzzle();
			send_line(question.fd, question.cell);
		}
		expect_answer(question);
	}
}

static void tasks_may_race(void)
{
	card("shuffle");
	while_doing("With several tasks that write at once:");
	in_parallel(4, ask_again_and_again);
	await_jobs(0);
}

static void stops_the_card_first(void)
{
	struct question questions[CARD_RING_SIZE + 1];
	unsigned int resets = card_status("resets");
	pid_t remover;

	fill_ring(questions, CARD_RING_SIZE + 1);
	for (int i = 0; i < CARD_RING_SIZE + 1; i++)
		close(questions[i].fd);
	card("stuck");
	while_doing("At rmmod, while the card still has jobs:");
	remover = start_process();
	if (!remover) {
		unload();
		_exit(0);
	}
	AWAIT(card_status("resets") != resets || !is_loaded(), "the driver to reset the card");
	if (card_status("resets") == resets)
		expect_card_given_back();
	while_doing("At rmmod, before the card's reset has ended:");
	expect_memory_mapped();
	card("stuck 0");
	join(remover, "rmmod to return");
	AWAIT(card_status("ready"), "the card's reset to end");
	expect_card_given_back();
}

static const struct check checks[] = {
	{ fills_the_ring, "the card gets eight jobs at once, in memory that is mapped for it",
	  ESSENTIAL },
	{ answers_in_any_order, "jobs may end in any order" },
	{ shares_an_interrupt, "one interrupt may stand for many completions" },
	{ outgrows_the_ring, "when the ring is full, jobs wait" },
	{ files_may_close, "a file may close before its job has ended" },
	{ tasks_may_race, "tasks may write at the same time" },
	{ stops_the_card_first, "rmmod stops the card before it frees what the card uses" },
	{}
};

CHECKS(step15, checks);
