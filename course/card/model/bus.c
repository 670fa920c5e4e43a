// SPDX-License-Identifier: GPL-2.0
/* All that the card can reach: its registers, its interrupt, and the guest's RAM. */

#include <err.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <unistd.h>

#include "model.h"

#define HIGH_RAM	(1ULL << 32)
/* A PC keeps this for its firmware, so an address down here is a mistake. */
#define LOWEST_ADDRESS	(1 << 20)

static struct wires wires;
static u64 ram_bytes;
static volatile u8 *registers;

void bus_connect(const struct wires *given)
{
	wires = *given;
	ram_bytes = lseek(wires.ram, 0, SEEK_END);
	registers = mmap(NULL, REGISTER_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED,
			 wires.registers, 0);
	if (registers == MAP_FAILED)
		err(1, "the registers");
}

u32 get_register(unsigned int offset)
{
	return __atomic_load_n((u32 *)(registers + offset), __ATOMIC_ACQUIRE);
}

void set_register(unsigned int offset, u32 value)
{
	__atomic_store_n((u32 *)(registers + offset), value, __ATOMIC_RELEASE);
}

/* All but the first two. */
void fill_registers(u8 byte)
{
	for (int offset = CARD_READY; offset < REGISTER_BYTES; offset += sizeof(u32))
		set_register(offset, byte * 0x01010101U);
}

void get_window(struct sudoku_grid *grid)
{
	for (int i = 0; i < CARD_CELLS; i++)
		grid->cell[i] = registers[CARD_WINDOW + i];
}

void set_window(const struct sudoku_grid *grid)
{
	for (int i = 0; i < CARD_CELLS; i++)
		registers[CARD_WINDOW + i] = grid->cell[i];
}

void raise_interrupt(void)
{
	eventfd_write(wires.interrupt, 1);
}

static bool lies_in(u64 address, size_t len, u64 start, u64 bytes)
{
	return address >= start && len <= bytes && address - start <= bytes - len;
}

/* Returns where those bytes are in the RAM's file, or -1 if any of them is not RAM. */
static off_t offset_of(u64 address, size_t len)
{
	u64 low_bytes = min(wires.ram_low_bytes, ram_bytes);

	if (address >= LOWEST_ADDRESS && lies_in(address, len, wires.ram_start, low_bytes))
		return address - wires.ram_start;
	if (lies_in(address, len, HIGH_RAM, ram_bytes - low_bytes))
		return address - HIGH_RAM + low_bytes;
	return -1;
}

bool is_mapped(u64 address, size_t len)
{
	return offset_of(address, len) >= 0;
}

/* The fences keep each transfer after those before it, as a PCI bus does. */
void dma_read(u64 address, void *to, size_t len)
{
	__atomic_thread_fence(__ATOMIC_SEQ_CST);
	if (pread(wires.ram, to, len, offset_of(address, len)) != (ssize_t)len)
		err(1, "reading the guest's RAM");
}

void dma_write(u64 address, const void *from, size_t len)
{
	__atomic_thread_fence(__ATOMIC_SEQ_CST);
	if (pwrite(wires.ram, from, len, offset_of(address, len)) != (ssize_t)len)
		err(1, "writing the guest's RAM");
}
