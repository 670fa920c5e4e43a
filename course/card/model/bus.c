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
static u8 *ram;
static volatile u8 *registers;

static void *map(int fd, size_t bytes)
{
	void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

	if (memory == MAP_FAILED)
		err(1, "mmap");
	return memory;
}

void bus_connect(const struct wires *given)
{
	wires = *given;
	ram_bytes = lseek(wires.ram, 0, SEEK_END);
	ram = map(wires.ram, ram_bytes);
	registers = map(wires.registers, REGISTER_BYTES);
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

/* Returns NULL if any of those bytes is not RAM. */
static u8 *find_in_ram(u64 address, size_t len)
{
	u64 low_bytes = min(wires.ram_low_bytes, ram_bytes);

	if (address >= LOWEST_ADDRESS && lies_in(address, len, wires.ram_start, low_bytes))
		return ram + (address - wires.ram_start);
	if (lies_in(address, len, HIGH_RAM, ram_bytes - low_bytes))
		return ram + low_bytes + (address - HIGH_RAM);
	return NULL;
}

bool is_mapped(u64 address, size_t len)
{
	return find_in_ram(address, len);
}

/* The fences keep each transfer in its place among the others, as a PCI bus does. */
static void transfer(void *to, const void *from, size_t len)
{
	assert(to && from);
	__atomic_thread_fence(__ATOMIC_SEQ_CST);
	memcpy(to, from, len);
	__atomic_thread_fence(__ATOMIC_SEQ_CST);
}

void dma_read(u64 address, void *to, size_t len)
{
	transfer(to, find_in_ram(address, len), len);
}

void dma_write(u64 address, const void *from, size_t len)
{
	transfer(find_in_ram(address, len), from, len);
}
