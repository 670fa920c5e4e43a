/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The sudoku card, as a program that runs beside QEMU. ../README.md is its specification.
 *
 * The guest can change its registers and memory at any moment, and to anything. So each
 * value is read once, into memory of our own, and is checked there.
 */
#ifndef MODEL_H
#define MODEL_H

#include <linux/kernel.h>

#include "course/13-pci/start/sudoku_card.h"
#include "solver/grid.h"

#define REGISTER_BYTES	4096
#define VERSION_1_0	0x10000
#define NEVER		U64_MAX

/* The test port sets these. The data sheet explains each. */
struct faults {
	u32 slow, shuffle, hold, hang, stuck, vanish, flaky;
	u32 fail, lose, spurious;	/* these count down */
	u32 id, version;
	struct sudoku_grid preferred;
};

struct job {
	char name[16];	/* for the log */
	bool in_window;
	u32 tag;
	u64 address;	/* of the grid, or 0 if the card will not write there */
	struct sudoku_grid grid;
	enum card_status refusal;
	u64 due;	/* in microseconds, as all times are */
};

struct card {
	enum { OFF, RESETTING, READY } state;
	u64 ready_at;
	u64 next_spurious;
	u64 sq, cq;	/* the rings' addresses, or 0 before the first CARD_FETCH */
	u32 fetched, completed, resets;
	struct job jobs[CARD_RING_SIZE + 1];	/* oldest first; one may be the window's */
	unsigned int nr_jobs;
	struct faults faults;
};

extern struct card card;

/* Each file below uses only those before it, and main.c uses them all. */

/* log.c */
u64 now(void);
__printf(1, 2) void note(const char *format, ...);
__printf(1, 2) void complain(const char *format, ...);
void take_complaint(FILE *to);	/* the first since the last call, if there is one */

/* bus.c */
struct wires {
	int registers, interrupt, ram;
	u64 ram_start, ram_low_bytes;	/* the rest of the RAM starts at 4 GiB */
};

void bus_connect(const struct wires *wires);
u32 get_register(unsigned int offset);
void set_register(unsigned int offset, u32 value);
void fill_registers(u8 byte);
void get_window(struct sudoku_grid *grid);
void set_window(const struct sudoku_grid *grid);
void raise_interrupt(void);
bool is_mapped(u64 address, size_t len);
void dma_read(u64 address, void *to, size_t len);
void dma_write(u64 address, const void *from, size_t len);

/* jobs.c */
unsigned int jobs_in(bool window);
void start_job(struct job job);
void end_job(unsigned int index);

/* card.c */
void power_on(void);
void show_identity(void);
void doorbell(enum card_command command, u64 times);
u64 do_what_is_due(void);	/* returns the time of the next thing */

/* test_port.c */
void obey(const char *line, FILE *reply);

#endif /* MODEL_H */
