// SPDX-License-Identifier: GPL-2.0
/* Make the card misbehave, and send puzzles through it. */

#include "card.h"

#define TEST_PORT	"/run/host/card"

static int test_port;

bool has_card(void)
{
	return !access("/harness/card", F_OK);
}

/* It can be opened only once, so each check inherits it. */
void open_test_port(void)
{
	test_port = open(TEST_PORT, O_RDWR | O_NONBLOCK);
}

static char *reply_to(const char *line)
{
	char reply[1024];
	size_t len = 0;

	/* A check that was killed may have left a reply. */
	while (read(test_port, reply, sizeof(reply)) > 0)
		;
	dprintf(test_port, "%s\n", line);
	while (!len || reply[len - 1] != '\n') {
		ssize_t got;

		poll(&(struct pollfd){ .fd = test_port, .events = POLLIN }, 1, -1);
		got = read(test_port, reply + len, sizeof(reply) - len);
		if (got <= 0)
			fail("the card's test port does not answer");
		len += got;
	}
	return strndup(reply, len - 1);
}

static bool is_error(const char *reply)
{
	return !strncmp(reply, "error:", strlen("error:"));
}

bool card_tries(const char *command)
{
	return !is_error(reply_to(command));
}

char *card(const char *command, ...)
{
	char line[128], *reply;

	FORMAT_INTO(line, command);
	reply = reply_to(line);
	if (is_error(reply))
		fail("the card could not do `%s`: has the driver reset it for no reason?", line);
	return reply;
}

unsigned int card_status(const char *name)
{
	return atoi(strchr(strstr(card("status"), name), '=') + 1);
}

void await_jobs(unsigned int count)
{
	AWAIT(card_status("window") + card_status("ring") == count,
	      "the card to have %u job%s at once", count, count == 1 ? "" : "s");
}

void prepare_card(void)
{
	card(is_loaded() ? "calm" : "power");
	card("seed %ld", random());
	if (!is_loaded())
		load("");
	if (!is_bound())
		fail("no PCI driver for %04x:%04x is registered, or its probe function has failed",
		     CARD_PCI_VENDOR, CARD_PCI_DEVICE);
	write_file(PARAMETERS "timeout_ms", text("%d", LONG_TIMEOUT_MS));
}

void set_timeout(unsigned int ms)
{
	if (!write_file(PARAMETERS "timeout_ms", text("%u", ms)))
		fail("the module has no parameter timeout_ms that root can write");
}

struct question ask(void)
{
	struct question question = { open_device(O_RDWR), puzzle() };

	send_line(question.fd, question.cell);
	return question;
}

void ask_many(struct question *questions, int count)
{
	for (int i = 0; i < count; i++)
		questions[i] = ask();
}

bool is_answered(struct question question)
{
	return poll(&(struct pollfd){ .fd = question.fd, .events = POLLIN }, 1, 0);
}

int answer_error(struct question question)
{
	char first[2] = "";
	int error = try_read(question.fd, first, 1) < 0 ? errno : 0;

	if (!error)
		expect_solution("the answer to a file's own puzzle", question.cell,
				text("%s%s", first, receive(question.fd, 128)));
	waiting_for("close() to return");
	close(question.fd);
	return error;
}

void expect_answer(struct question question)
{
	expect_errno("read() of a puzzle's answer", answer_error(question), 0);
}

void expect_answers(const struct question *questions, int count)
{
	for (int i = 0; i < count; i++)
		expect_answer(questions[i]);
}

/* The puzzle has very many solutions, and only the card knows which one we want. */
void expect_answer_from_card(void)
{
	char *wanted = full_grid(), *cell = strdup(wanted);

	memset(cell + CELLS / 3, '0', CELLS - CELLS / 3);
	card("prefer %s", wanted);
	echo(cell);
	expect_line("echo and cat must give the card's own solution", cat(), wanted);
}
