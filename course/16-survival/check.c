// SPDX-License-Identifier: GPL-2.0
#include "card.h"

#include <time.h>

#define FILES		(CARD_RING_SIZE + 2)
#define WRITERS		3

static long milliseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* A driver may also give the job to the card again. */
static void expect_answer_or_timeout(struct question question)
{
	int error = answer_error(question);

	if (error)
		expect_errno("read() of a job that the card did not end", error, ETIMEDOUT);
}

static void resets_a_hung_card(void)
{
	struct question questions[FILES];
	long start;

	set_timeout(SHORT_TIMEOUT_MS);
	expect_answer_or_timeout(ask());
	usleep(SHORT_TIMEOUT_MS * 1000 / 2);

	card("hang");
	while_doing("With a card that hangs until it is reset, and timeout_ms=%d:",
		    SHORT_TIMEOUT_MS);
	start = milliseconds();
	expect_answer_or_timeout(ask());
	if (milliseconds() - start < SHORT_TIMEOUT_MS * 9 / 10)
		fail("the driver gave up after only %ld ms", milliseconds() - start);

	card("hang");
	ask_many(questions, FILES);
	for (int i = 0; i < FILES; i++)
		expect_answer_or_timeout(questions[i]);
	set_timeout(LONG_TIMEOUT_MS);
	while_doing("After a reset:");
	expect_answer_from_card();
}

/* Returns false if the card was reset first. */
static bool let_another_job_pass(unsigned int resets)
{
	struct question other = ask();

	AWAIT(card_status("ring") == 2 || card_status("resets") != resets, "the card to get a job");
	if (card_status("resets") != resets || !card_tries("finish 2"))
		card("hold 0");
	expect_answer_or_timeout(other);
	return card_status("resets") == resets;
}

static void times_each_job(void)
{
	unsigned int resets = card_status("resets");
	struct question stuck;
	long start = milliseconds();

	set_timeout(SHORT_TIMEOUT_MS);
	card("hold");
	while_doing("With one job that never ends, while others come and go, and timeout_ms=%d:",
		    SHORT_TIMEOUT_MS);
	stuck = ask();
	while (let_another_job_pass(resets))
		if (milliseconds() - start > 4000)
			fail("it has not timed out after 4 s");
	card("hold 0");
	expect_answer_or_timeout(stuck);
}

static void survives_a_lost_interrupt(void)
{
	set_timeout(SHORT_TIMEOUT_MS);
	card("lose");
	while_doing("With a job that the card has solved, and whose interrupt was lost:");
	expect_answer(ask());
}

static void watchdog_ends_too(void)
{
	set_timeout(SHORT_TIMEOUT_MS);
	card("hold");
	close(ask().fd);
	while_doing("After rmmod, with a job that had not timed out yet:");
	unload();
	usleep(SHORT_TIMEOUT_MS * 1500);	/* for a watchdog that was left running to crash */
}

/* The error may come from the write, or from the read after it. Closes the file. */
static void expect_no_card(int fd)
{
	struct question question = { fd, puzzle() };
	int error = try_write(fd, question.cell, CELLS);

	expect_errno("another puzzle", error ?: answer_error(question), ENODEV);
	if (error)
		close(fd);
}

static void expect_all_to_fail(struct question *questions)
{
	for (int i = 0; i < FILES; i++) {
		int error = answer_error(questions[i]);

		if (error != ETIMEDOUT)
			expect_errno("read() of a job that had not ended", error, ENODEV);
	}
}

/* With a reset that does not end, the driver cannot give up before all the puzzles are written. */
static void break_card(const char *fault, struct question *questions)
{
	set_timeout(SHORT_TIMEOUT_MS);
	card("hold");
	card("stuck");
	for (int i = 0; i < FILES; i++)
		questions[i] = (struct question){ open_device(O_RDWR), puzzle() };
	for (int i = 0; i < FILES; i++)
		send_line(questions[i].fd, questions[i].cell);
	card("%s", fault);
}

static void gives_up_on_a_dead_card(void)
{
	unsigned int resets = card_status("resets");
	struct question questions[FILES];
	int spare = open_device(O_RDWR);

	while_doing("With a card that hangs, and whose reset does not end:");
	break_card("hang", questions);
	AWAIT(card_status("resets") != resets, "the driver to reset the card");
	expect_memory_mapped();
	expect_all_to_fail(questions);
	expect_no_card(spare);
	card("stuck 0");
	unload();
}

static void notices_a_vanished_card(void)
{
	struct question questions[FILES];
	int spare = open_device(O_RDWR);

	while_doing("With a card that has vanished, so that each register reads as 0xffffffff:");
	break_card("vanish", questions);
	expect_all_to_fail(questions);
	expect_no_card(spare);
	unload();
}

static void files_outlive_the_card(void)
{
	struct question done = ask(), questions[FILES];
	int spare = open_device(O_RDWR);
	pid_t reader, poller;

	AWAIT(is_answered(done), "an answer");
	card("hold");
	ask_many(questions, FILES);
	await_jobs(CARD_RING_SIZE);
	while_doing("When the card is removed, while files are open and wait for their jobs:");
	reader = start_process();
	if (!reader) {
		expect_errno("a read() that was asleep", answer_error(questions[0]), ENODEV);
		_exit(0);
	}
	poller = start_process();
	if (!poller)
		_exit(poll(&(struct pollfd){ questions[FILES - 1].fd, POLLIN }, 1, -1) != 1);
	usleep(30000);

	waiting_for("the driver's remove function, which must not wait for files to close");
	write_file(pci_file("remove"), "1");
	join(reader, "a read() that was asleep to return");
	join(poller, "a poll() that was asleep to return");
	if (!access(DEVICE, F_OK))
		fail(DEVICE " is still there");
	expect_all_to_fail(questions);
	expect_no_card(spare);

	while_doing("When the card is back, and a file from before is still open:");
	card("calm");
	write_file("/sys/bus/pci/rescan", "1");
	expect_answer(ask());
	expect_answer(done);
}

static void write_until_it_is_gone(int fd)
{
	char *cell = puzzle();
	int error;

	do {
		error = try_write(fd, cell, CELLS);
		if (!error && random() % 4 == 0)
			error = answer_error((struct question){ dup(fd), cell });
	} while (!error || error == EIO || error == ETIMEDOUT);
	expect_errno("the first call that failed for good", error, ENODEV);
}

static void remove_in_mid_work(void)
{
	pid_t writers[WRITERS];

	set_probe("jitter", 16);
	for (int i = 0; i < WRITERS; i++) {
		int fd = open_device(O_RDWR);

		writers[i] = start_process();
		if (!writers[i]) {
			write_until_it_is_gone(fd);
			_exit(0);
		}
		close(fd);
	}
	usleep(100000 + random() % 100000);
	tell_driver("unbind");
	for (int i = 0; i < WRITERS; i++)
		join(writers[i], "each task to get ENODEV");
	set_probe("jitter", 0);
}

static void removal_may_race(void)
{
	set_timeout(SHORT_TIMEOUT_MS / 6);
	card("flaky 20");
	for (int round = 0; round < 3; round++) {
		while_doing("When a card that misbehaves is removed, while tasks keep writing:");
		remove_in_mid_work();
		expect_card_given_back();
		tell_driver("bind");
	}
	unload();
}

static const struct check checks[] = {
	{ resets_a_hung_card, "a job that takes too long resets the card, which then works again",
	  ESSENTIAL },
	{ files_outlive_the_card, "the card may be removed while files are open", ESSENTIAL },
	{ survives_a_lost_interrupt, "a lost interrupt loses no answer" },
	{ times_each_job, "each job has a timeout of its own" },
	{ watchdog_ends_too, "remove stops the watchdog" },
	{ gives_up_on_a_dead_card, "a card whose reset does not end is given up" },
	{ notices_a_vanished_card, "a card that vanishes is given up" },
	{ removal_may_race, "the card may be removed at any moment" },
	{}
};

CHECKS(step16, checks);
