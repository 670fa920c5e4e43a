// SPDX-License-Identifier: GPL-2.0
/* The test port: a line of text makes the card misbehave, or asks what it is doing. */

#include "model.h"

#define FAULT(name)	{ #name, &card.faults.name }

static const struct {
	const char *name;
	u32 *value;
} faults[] = {
	FAULT(slow), FAULT(shuffle), FAULT(hold), FAULT(hang), FAULT(stuck), FAULT(vanish),
	FAULT(flaky), FAULT(fail), FAULT(lose), FAULT(spurious), FAULT(id), FAULT(version),
};

static bool set_fault(const char *name, u32 value)
{
	for (unsigned int i = 0; i < ARRAY_SIZE(faults); i++) {
		if (!strcmp(name, faults[i].name)) {
			*faults[i].value = value;
			note("test port: %s %u", name, value);
			show_identity();
			return true;
		}
	}
	return false;
}

static void calm(void)
{
	struct faults *now = &card.faults;

	*now = (struct faults){ .id = now->id, .version = now->version, .vanish = now->vanish };
}

static bool prefer(const char *digits)
{
	struct sudoku_grid grid;
	struct sudoku_clash clash;

	if (strspn(digits, "123456789") != CARD_CELLS)
		return false;
	for (int i = 0; i < CARD_CELLS; i++)
		grid.cell[i] = digits[i] - '0';
	if (sudoku_grid_find_clash(grid.cell, &clash))
		return false;
	card.faults.preferred = grid;
	return true;
}

static void tell_status(FILE *reply)
{
	fprintf(reply, "ready=%d window=%u ring=%u resets=%u spurious=%u", card.state == READY,
		jobs_in(true), jobs_in(false), card.resets, card.faults.spurious);
}

/* All that the card may still read or write. */
static void tell_memory(FILE *reply)
{
	if (!card.sq)
		return;
	fprintf(reply, "submission ring: %#llx+%zu; completion ring: %#llx+%zu",
		card.sq, CARD_RING_SIZE * sizeof(struct card_descriptor),
		card.cq, CARD_RING_SIZE * sizeof(struct card_completion));
	for (const struct job *job = card.jobs; job < card.jobs + card.nr_jobs; job++)
		if (job->address)
			fprintf(reply, "; %s: %#llx+%d", job->name, job->address, CARD_CELLS);
}

static bool finish(u32 nth)
{
	if (card.state != READY || card.faults.vanish || !nth || nth > card.nr_jobs)
		return false;
	end_job(nth - 1);
	return true;
}

/* Returns the reply. */
static const char *obey_number(const char *name, const char *digits)
{
	unsigned long long number;

	if (kstrtoull(digits, 0, &number) || number > U32_MAX)
		return "error: that is no number of 32 bits";
	if (!strcmp(name, "finish"))
		return finish(number) ? "" : "error: the card has no such job";
	if (strcmp(name, "seed"))
		return set_fault(name, number) ? "" : "error: no such command; see the data sheet";
	srandom(number);
	return "";
}

void obey(const char *line, FILE *reply)
{
	char name[16] = "", argument[CARD_CELLS + 2] = "1", extra;

	if (sscanf(line, "%15s %82s %c", name, argument, &extra) > 2)
		fputs("error: too many words", reply);
	else if (!strcmp(name, "status"))
		tell_status(reply);
	else if (!strcmp(name, "memory"))
		tell_memory(reply);
	else if (!strcmp(name, "complaint"))
		take_complaint(reply);
	else if (!strcmp(name, "calm"))
		calm();
	else if (!strcmp(name, "power"))
		power_on();
	else if (!strcmp(name, "prefer"))
		fputs(prefer(argument) ? "" : "error: that is no solved grid", reply);
	else
		fputs(obey_number(name, argument), reply);
	fputc('\n', reply);
}
