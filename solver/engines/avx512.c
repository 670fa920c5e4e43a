// SPDX-License-Identifier: GPL-2.0
/*
 * The AVX-512 engine: four digits in a register, three registers for the board.
 * The compiler merges most pairs of logic operations into one vpternlog.
 */

#include <linux/types.h>
#include <immintrin.h>

typedef u32 lanes_t __attribute__((vector_size(64), may_alias));

static __always_inline lanes_t band_lanes(u32 a, u32 b, u32 c)
{
	return (lanes_t)_mm512_broadcast_i32x4(_mm_setr_epi32(a, b, c, 0));
}

static __always_inline lanes_t next_band(lanes_t x)
{
	return (lanes_t)_mm512_shuffle_epi32((__m512i)x, _MM_SHUFFLE(3, 0, 2, 1));
}

static __always_inline lanes_t previous_band(lanes_t x)
{
	return (lanes_t)_mm512_shuffle_epi32((__m512i)x, _MM_SHUFFLE(3, 1, 0, 2));
}

static __always_inline lanes_t swap_digits(lanes_t x, int distance)
{
	__m512i v = (__m512i)x;

	if (distance == 1)
		return (lanes_t)_mm512_shuffle_i32x4(v, v, _MM_SHUFFLE(2, 3, 0, 1));
	return (lanes_t)_mm512_shuffle_i32x4(v, v, _MM_SHUFFLE(1, 0, 3, 2));
}

static __always_inline bool any_bit(lanes_t x)
{
	return _mm512_test_epi32_mask((__m512i)x, (__m512i)x);
}

#include "vector.h"

const struct sudoku_engine sudoku_engine_avx512 = {
	.name = "avx512",
	.simd = true,
	.slice = 288,
	.load = vector_load,
	.store = vector_store,
	.deduce = vector_deduce,
	.choose = choose_quickly,
};
