// SPDX-License-Identifier: GPL-2.0
#include "card.h"

#define FILES	5

static void waits_for_the_card(void)
{
	struct question question;

	expect_answer_from_card();
	card("hold");
	while_doing("With a card that takes its time:");
	question = ask();
	await_jobs(1);
	usleep(20000);
	if (is_answered(question))
		fail("the answer is there before the card has ended the job");
	card("hold 0");
	expect_answer(question);
}

static void heeds_the_status(void)
{
	echo(unsolvable_puzzle());
	expect_line("a puzzle with no solution", cat(), "unsolvable");
	card("fail");
	expect_errno("read(), when the card's status is FAILED", answer_error(ask()), EIO);
	while_doing("After a job that failed:");
	expect_answer(ask());
}

static void takes_turns(void)
{
	struct question questions[FILES];

	card("hold");
	while_doing("With %d files that have each written a puzzle:", FILES);
	ask_many(questions, FILES);
	card("hold 0");
	expect_answers(questions, FILES);
}

static void times_out(void)
{
	bool uses_window;
	struct question question;

	expect_answer(ask());
	/* Step 15 moves to the rings, and their timeout is a task of step 16. */
	uses_window = !*card("memory");
	if (uses_window) {
		set_timeout(SHORT_TIMEOUT_MS);
		card("hang");
		while_doing("With a card that hangs, and timeout_ms=%d:", SHORT_TIMEOUT_MS);
		expect_errno("read()", answer_error(ask()), ETIMEDOUT);
		set_timeout(LONG_TIMEOUT_MS);
		while_doing("After a timeout, with a card that hangs until it is reset:");
		expect_answer(ask());
		set_timeout(SHORT_TIMEOUT_MS);
	}
	card("hang");
	while_doing("With a card that hangs:");
	question = ask();
	close(question.fd);
	unload();
	expect_card_given_back();
}

static void claims_and_gives_back(void)
{
	expect_card_claimed();
	while_doing("After the driver's remove function:");
	tell_driver("unbind");
	expect_card_given_back();
	while_doing("After a second probe:");
	tell_driver("bind");
	expect_answer(ask());
}

/* Returns true if the probe function succeeded. Its nth allocation fails, unless nth is 0. */
static bool try_bind(int nth, bool *failure_came)
{
	int fd = open_driver_file("bind"), control;
	char *name = pci_name();
	bool bound;

	waiting_for("the driver's probe function to return");
	set_probe("fail_task", getpid());
	set_probe("fail_call", nth);
	control = start_failing(0);
	bound = write(fd, name, strlen(name)) > 0;
	*failure_came = stop_failing(control);
	set_probe("fail_call", 0);
	close(fd);
	return bound;
}

static void expect_refusal(const char *which, const char *fault)
{
	bool unused;

	card("power");
	card("%s", fault);
	while_doing("With a card %s:", which);
	if (try_bind(0, &unused))
		fail("the probe function must fail, and it returned 0");
	expect_card_given_back();
}

static void knows_its_card(void)
{
	tell_driver("unbind");
	expect_refusal("whose ID is another", "id 0x12345678");
	if (card_status("resets"))
		fail("the driver rang the doorbell of a device that it does not know");
	expect_refusal("of version 2.0", "version 0x20000");
	expect_refusal("that never gets ready", "stuck");

	card("power");
	card("version 0x10007");
	while_doing("With a card of version 1.7, which the driver must accept:");
	tell_driver("bind");
	expect_answer(ask());
}

static void probe_undoes_its_work(void)
{
	bool failure_came = true;

	let_allocations_fail();
	for (int nth = 1; failure_came; nth++) {
		if (is_bound())
			tell_driver("unbind");
		expect_card_given_back();
		while_doing("With allocation %d of the probe failing:", nth);
		try_bind(nth, &failure_came);
	}
	expect_answer(ask());
}

static const struct check checks[] = {
	{ waits_for_the_card, "the answer comes from the card, when it has ended the job",
	  ESSENTIAL },
	{ heeds_the_status, "each status gives its answer" },
	{ takes_turns, "several files share the card" },
	{ claims_and_gives_back, "probe claims the card, and remove gives it back" },
	{ knows_its_card, "probe refuses a card that it cannot drive" },
	{ probe_undoes_its_work, "any allocation in probe may fail" },
	{ times_out, "a card that hangs does not hang the driver" },
	{}
};

CHECKS(step13, checks);
