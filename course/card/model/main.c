// SPDX-License-Identifier: GPL-2.0
/* Wait for a doorbell, the test port or the clock. scripts/machine/card.py starts this. */

#include <err.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "model.h"

#define USAGE "SOLVE FETCH RESET TEST_PORT REGISTERS INTERRUPT RAM RAM_START RAM_LOW_BYTES"

/* The doorbells come first, in the order of enum card_command. */
enum { TEST_PORT = CARD_RESET + 1, NR_INPUTS };

static struct pollfd inputs[NR_INPUTS];

static void sleep_until(u64 time)
{
	u64 start = now(), us = time > start ? time - start : 0;
	struct timespec timeout = { us / 1000000, us % 1000000 * 1000 };

	if (ppoll(inputs, NR_INPUTS, time == NEVER ? NULL : &timeout, NULL) < 0 && errno != EINTR)
		err(1, "poll");
}

/*
 * Each command has a counter of its own, so their order is lost. A right driver rings no
 * bell between a reset and its end. So whatever is found with a reset came before it.
 */
static void answer_doorbells(void)
{
	eventfd_t times[CARD_RESET + 1] = {};

	eventfd_read(inputs[CARD_RESET].fd, &times[CARD_RESET]);
	eventfd_read(inputs[CARD_SOLVE].fd, &times[CARD_SOLVE]);
	eventfd_read(inputs[CARD_FETCH].fd, &times[CARD_FETCH]);
	for (int command = times[CARD_RESET] ? CARD_RESET : 0; command <= CARD_RESET; command++)
		if (times[command])
			doorbell(command, times[command]);
}

/* Returns false when QEMU has ended. A line that is too long loses its end. */
static bool read_test_port(FILE *reply)
{
	static char line[128];
	static size_t len;
	char bytes[256];
	ssize_t got = read(inputs[TEST_PORT].fd, bytes, sizeof(bytes));

	for (ssize_t i = 0; i < got; i++) {
		if (bytes[i] == '\n') {
			line[len] = '\0';
			len = 0;
			obey(line, reply);
		} else if (len < sizeof(line) - 1) {
			line[len++] = bytes[i];
		}
	}
	return got > 0 && !fflush(reply);
}

int main(int argc, char **argv)
{
	char **rest = argv + 1 + NR_INPUTS;
	struct wires wires;
	FILE *reply;

	if (argc != 1 + NR_INPUTS + 5)
		errx(2, "usage: %s " USAGE, argv[0]);
	for (int i = 0; i < NR_INPUTS; i++)
		inputs[i] = (struct pollfd){ .fd = atoi(argv[1 + i]), .events = POLLIN };
	wires.registers = atoi(rest[0]);
	wires.interrupt = atoi(rest[1]);
	wires.ram = atoi(rest[2]);
	wires.ram_start = atoll(rest[3]);
	wires.ram_low_bytes = atoll(rest[4]);
	bus_connect(&wires);
	reply = fdopen(inputs[TEST_PORT].fd, "w");
	signal(SIGPIPE, SIG_IGN);
	power_on();

	/* Doorbells go first, so that a reply on the test port tells of all that were rung. */
	do {
		sleep_until(do_what_is_due());
		answer_doorbells();
	} while (!inputs[TEST_PORT].revents || read_test_port(reply));
	return 0;
}
