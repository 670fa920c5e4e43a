// SPDX-License-Identifier: GPL-2.0
/* The AVX2 engine: two digits in a register, five registers for the board. */

#include <linux/types.h>
#include <immintrin.h>

typedef u32 lanes_t __attribute__((vector_size(32), may_alias));

static __always_inline lanes_t band_lanes(u32 a, u32 b, u32 c)
{
	return (lanes_t){ a, b, c, 0, a, b, c, 0 };
}

static __always_inline lanes_t next_band(lanes_t x)
{
	return (lanes_t)_mm256_shuffle_epi32((__m256i)x, _MM_SHUFFLE(3, 0, 2, 1));
}

static __always_inline lanes_t previous_band(lanes_t x)
{
	return (lanes_t)_mm256_shuffle_epi32((__m256i)x, _MM_SHUFFLE(3, 1, 0, 2));
}

static __always_inline lanes_t swap_digits(lanes_t x, int distance)
{
	return (lanes_t)_mm256_permute2x128_si256((__m256i)x, (__m256i)x, 1);
}

static __always_inline bool any_bit(lanes_t x)
{
	return !_mm256_testz_si256((__m256i)x, (__m256i)x);
}

#include "vector.h"

const struct sudoku_engine sudoku_engine_avx2 = {
	.name = "avx2",
	.simd = true,
	.slice = 288,
	.load = vector_load,
	.store = vector_store,
	.deduce = vector_deduce,
	.choose = choose_quickly,
};
