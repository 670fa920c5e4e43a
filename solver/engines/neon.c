// SPDX-License-Identifier: GPL-2.0
/* The NEON engine: one digit in a register, nine registers for the board. */

#include <linux/kernel.h>

/* <arm_neon.h> defines int64_t too. Not every kernel makes it agree with <linux/types.h>. */
#undef __INT64_TYPE__
#undef __UINT64_TYPE__
#define __INT64_TYPE__	long long
#define __UINT64_TYPE__	unsigned long long
#include <asm/neon-intrinsics.h>

typedef u32 lanes_t __attribute__((vector_size(16), may_alias));

static __always_inline lanes_t band_lanes(u32 a, u32 b, u32 c)
{
	return (lanes_t){ a, b, c, 0 };
}

static __always_inline lanes_t next_band(lanes_t x)
{
	return (lanes_t){ x[1], x[2], x[0], x[3] };
}

static __always_inline lanes_t previous_band(lanes_t x)
{
	return (lanes_t){ x[2], x[0], x[1], x[3] };
}

/* Never called: a register has no second digit. */
static __always_inline lanes_t swap_digits(lanes_t x, int distance)
{
	return x;
}

static __always_inline bool any_bit(lanes_t x)
{
	return vmaxvq_u32((uint32x4_t)x);
}

#include "vector.h"

const struct sudoku_engine sudoku_engine_neon = {
	.name = "neon",
	.simd = true,
	.slice = 192,
	.load = vector_load,
	.store = vector_store,
	.deduce = vector_deduce,
	.choose = choose_quickly,
};
