// SPDX-License-Identifier: GPL-2.0
/* What each doorbell does, which mistakes it refuses, and what happens as time passes. */

#include "model.h"

#define RESET_US	2000
#define SPURIOUS_US	2000

static u32 shown(u32 value)
{
	return card.faults.vanish ? CARD_VANISHED : value;
}

void show_identity(void)
{
	set_register(CARD_ID, shown(card.faults.id));
	set_register(CARD_VERSION, shown(card.faults.version));
	if (card.faults.vanish)
		fill_registers(0xff);
}

static void forget_all(void)
{
	card.nr_jobs = 0;
	card.sq = 0;
	card.cq = 0;
	card.fetched = 0;
	card.completed = 0;
	card.faults.hang = 0;
	fill_registers(0);
}

void power_on(void)
{
	card = (struct card){ .faults = { .id = CARD_ID_VALUE, .version = VERSION_1_0 } };
	forget_all();
	show_identity();
	note("power on");
}

static void begin_reset(void)
{
	note("reset");
	if (get_register(CARD_READY))
		complain("RESET: READY is not 0, so the driver cannot see the reset end");
	card.resets++;
	card.state = RESETTING;
	card.ready_at = now() + RESET_US;
}

static void end_reset(void)
{
	note("ready; jobs dropped: %u", card.nr_jobs);
	forget_all();
	card.state = READY;
	set_register(CARD_READY, 1);
}

static void solve_window(u64 times)
{
	struct job job = { .name = "window", .in_window = true };

	if (times > 1 || jobs_in(true)) {
		complain("SOLVE: the window's last job has not ended");
		return;
	}
	if (get_register(CARD_STATUS) != CARD_PENDING)
		complain("SOLVE: STATUS is not 0, so the driver cannot see the job end");
	get_window(&job.grid);
	start_job(job);
}

static u64 get_address(unsigned int low_half)
{
	return get_register(low_half) | (u64)get_register(low_half + sizeof(u32)) << 32;
}

static bool ring_is_usable(const char *name, u64 address, u64 before, size_t entry_size)
{
	if (before && address != before)
		complain("%s: its address has changed, and there was no reset", name);
	else if (!is_mapped(address, CARD_RING_SIZE * entry_size))
		complain("%s: address %#llx is not mapped", name, address);
	else if (address % entry_size)
		complain("%s: address %#llx is no multiple of %zu", name, address, entry_size);
	else
		return true;
	return false;
}

static bool find_rings(void)
{
	u64 sq = get_address(CARD_SQ_LOW), cq = get_address(CARD_CQ_LOW);

	if (!ring_is_usable("submission ring", sq, card.sq, sizeof(struct card_descriptor)) ||
	    !ring_is_usable("completion ring", cq, card.cq, sizeof(struct card_completion)))
		return false;
	if (!card.sq)
		note("rings: submission at %#llx, completion at %#llx", sq, cq);
	card.sq = sq;
	card.cq = cq;
	return true;
}

static bool has_tag(u32 tag)
{
	for (unsigned int i = 0; i < card.nr_jobs; i++)
		if (!card.jobs[i].in_window && card.jobs[i].tag == tag)
			return true;
	return false;
}

static bool descriptor_is_usable(const char *name, const struct card_descriptor *entry)
{
	if (!is_mapped(entry->address, CARD_CELLS))
		complain("%s: address %#llx is not mapped", name, entry->address);
	else if (entry->reserved)
		complain("%s: its reserved field is %#x, and must be 0", name, entry->reserved);
	else if (has_tag(entry->tag))
		complain("%s: tag %u belongs to a job that has not ended", name, entry->tag);
	else
		return true;
	return false;
}

static void fetch_descriptor(unsigned int index)
{
	struct card_descriptor entry;
	struct job job = {};

	snprintf(job.name, sizeof(job.name), "descriptor %u", index);
	dma_read(card.sq + index * sizeof(entry), &entry, sizeof(entry));
	note("%s: tag %u, address %#llx", job.name, entry.tag, entry.address);
	job.tag = entry.tag;
	if (descriptor_is_usable(job.name, &entry)) {
		job.address = entry.address;
		dma_read(job.address, &job.grid, sizeof(job.grid));
	} else {
		job.refusal = CARD_BAD_DESCRIPTOR;
	}
	start_job(job);
}

static void fetch(void)
{
	u32 tail = get_register(CARD_SQ_TAIL);

	if (!find_rings())
		return;
	if (tail - card.fetched > CARD_RING_SIZE - jobs_in(false)) {
		complain("FETCH: SQ_TAIL went from %u to %u, and the card has room for %u more",
			 card.fetched, tail, CARD_RING_SIZE - jobs_in(false));
		return;
	}
	while (card.fetched != tail)
		fetch_descriptor(card.fetched++ % CARD_RING_SIZE);
}

void doorbell(enum card_command command, u64 times)
{
	if (card.faults.vanish) {
		show_identity();
		return;
	}
	if (get_register(CARD_ID) != card.faults.id ||
	    get_register(CARD_VERSION) != card.faults.version) {
		complain("the driver wrote to ID or VERSION, which are read-only");
		show_identity();
	}

	if (command == CARD_RESET)
		begin_reset();
	else if (card.state != READY)
		complain("%s: the card is not ready, as %s",
			 command == CARD_SOLVE ? "SOLVE" : "FETCH",
			 card.state == OFF ? "it was never reset" : "its reset has not ended");
	else if (command == CARD_SOLVE)
		solve_window(times);
	else
		fetch();
}

static u64 go_on_resetting(void)
{
	if (card.state != RESETTING || card.faults.stuck)
		return NEVER;
	if (card.ready_at > now())
		return card.ready_at;
	end_reset();
	return NEVER;
}

static u64 go_on_solving(void)
{
	while (card.state == READY && card.nr_jobs && !card.faults.hold && !card.faults.hang) {
		unsigned int first = 0;

		for (unsigned int i = 1; i < card.nr_jobs; i++)
			if (card.jobs[i].due < card.jobs[first].due)
				first = i;
		if (card.jobs[first].due > now())
			return card.jobs[first].due;
		end_job(first);
	}
	return NEVER;
}

static u64 go_on_interrupting(void)
{
	if (card.faults.spurious && card.next_spurious <= now()) {
		card.faults.spurious--;
		card.next_spurious = now() + SPURIOUS_US;
		note("interrupt: spurious");
		raise_interrupt();
	}
	return card.faults.spurious ? card.next_spurious : NEVER;
}

u64 do_what_is_due(void)
{
	u64 next;

	if (card.faults.vanish)
		return NEVER;
	next = go_on_resetting();
	next = min(next, go_on_solving());
	return min(next, go_on_interrupting());
}
