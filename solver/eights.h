/* SPDX-License-Identifier: GPL-2.0 */
/* Working on eight bytes at once, in a u64. */
#ifndef SUDOKU_EIGHTS_H
#define SUDOKU_EIGHTS_H

#include <linux/types.h>

#include "compat/kernel.h"

#define EACH_BYTE(b)	(0x0101010101010101ULL * (b))

/* For each byte, 1 unless it is 0. None may be above 128. */
static inline u64 nonzero_bytes(u64 bytes)
{
	return (bytes + EACH_BYTE(0x7f)) >> 7 & EACH_BYTE(1);
}

/* The lowest bit of the result is in the first byte below @bound, which is at most 128. */
static inline u64 bytes_below(u64 bytes, u8 bound)
{
	return (bytes - EACH_BYTE(bound)) & ~bytes & EACH_BYTE(0x80);
}

/* It is not 0 if any byte is above @bound, which is below 128. */
static inline u64 bytes_above(u64 bytes, u8 bound)
{
	return (bytes | (bytes + EACH_BYTE(0x7f - bound))) & EACH_BYTE(0x80);
}

/* Writes the values of eight digits, where a dot is 0. Returns 0 unless a byte is neither. */
static __always_inline u64 read_eight_digits(const u8 *text, u8 *value)
{
	u64 bytes = get_unaligned_le64(text);
	/* Digits have bit 4. Adding 2 where it is clear makes '.' a '0', but '/' a '1'. */
	u64 others = ~bytes >> 4 & EACH_BYTE(1);
	u64 values = (bytes + 2 * others) ^ EACH_BYTE('0');

	put_unaligned_le64(values, value);
	return bytes_above(values, 9) | (values & others);
}

/* Byte i of the result is bit i of @bits. */
static inline u64 bits_to_bytes(u8 bits)
{
	return nonzero_bytes(EACH_BYTE(bits) & 0x8040201008040201ULL);
}

/* Adds bit i of @bits to @counts[i], which must not overflow. */
static inline void count_eight(u8 *counts, u8 bits)
{
	put_unaligned_le64(get_unaligned_le64(counts) + bits_to_bytes(bits), counts);
}

#endif /* SUDOKU_EIGHTS_H */
