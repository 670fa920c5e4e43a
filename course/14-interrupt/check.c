// SPDX-License-Identifier: GPL-2.0
#include "card.h"

static void raise_spurious(int count)
{
	card("spurious %d", count);
	AWAIT(!card_status("spurious"), "the card to raise its interrupts");
	usleep(10000);
}

static void sleeps_until_the_interrupt(void)
{
	struct question question;

	if (card_irq() < 0)
		fail("the driver has no interrupt vector: call pci_alloc_irq_vectors()");
	while_doing("An interrupt needs pci_set_master(), a handler, and IRQ_ENABLE.");
	expect_answer_from_card();

	card("lose");
	card("hold");
	while_doing("With a job whose interrupt comes late:");
	question = ask();
	await_jobs(1);
	usleep(10000);
	card("finish 1");
	usleep(300000);
	if (is_answered(question))
		fail("the answer is there before the interrupt, so the driver polls");
	raise_spurious(1);
	expect_answer(question);
}

static void spurious_ends_no_job(void)
{
	struct question question;

	expect_answer(ask());
	raise_spurious(2);
	card("hold");
	question = ask();
	await_jobs(1);
	raise_spurious(2);
	if (is_answered(question))
		fail("a spurious interrupt has ended a job that the card still works on");
	card("hold 0");
	expect_answer(question);
}

static int unhandled_interrupts(void)
{
	char *counts = read_file(text("/proc/irq/%d/spurious", card_irq()));

	return counts ? atoi(strstr(counts, "unhandled") + strlen("unhandled")) : 0;
}

/* The kernel counts those of a threaded handler one interrupt late. */
static void owns_up_to_spurious(void)
{
	for (int tries = 0; tries < 5; tries++) {
		int before = unhandled_interrupts();

		raise_spurious(4);
		if (unhandled_interrupts() != before)
			return;
	}
	fail("the handler must return IRQ_NONE if the card has ended no job");
}

static void card_may_be_quicker(void)
{
	set_probe("dawdle", 1500);
	while_doing("With a card that ends its job before the driver has gone on:");
	for (int round = 0; round < 2; round++)
		expect_answer(ask());
	set_probe("dawdle", 0);
}

static void interrupts_may_come_at_any_time(void)
{
	card("spurious 100000");
	while_doing("With a spurious interrupt every 2 ms:");
	tell_driver("unbind");
	expect_card_given_back();
	tell_driver("bind");
	for (int round = 0; round < 3; round++)
		expect_answer(ask());
}

static const struct check checks[] = {
	{ sleeps_until_the_interrupt, "the interrupt ends a job, and nothing polls", ESSENTIAL },
	{ spurious_ends_no_job, "a spurious interrupt ends no job" },
	{ owns_up_to_spurious, "the handler tells the kernel of a spurious interrupt" },
	{ card_may_be_quicker, "an interrupt may come before the driver waits for it" },
	{ interrupts_may_come_at_any_time, "interrupts may come during probe and remove" },
	{}
};

CHECKS(step14, checks);
