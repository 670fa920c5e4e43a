/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Between a grid's bytes and a board's bits, by way of bit planes.
 *
 * Plane p of a band has bit p of each of its 27 cells. A digit's givens are
 * the cells where all four planes spell that digit:
 *
 *	cells	 5 3 0 0 7 ...
 *	plane 0  1 1 0 0 1
 *	plane 1  0 1 0 0 1
 *	plane 2  1 0 0 0 1		5 = plane 0 & ~plane 1 & plane 2 & ~plane 3
 *	plane 3  0 0 0 0 0
 *
 * A plane has no guard bits. The includer defines lanes_t, as for rules.h.
 */
#ifndef SUDOKU_PLANES_H
#define SUDOKU_PLANES_H

#include <linux/kernel.h>

#include "solver/eights.h"
#include "board.h"

#define PLANES		4
#define BAND_SIZE	27

#define for_each_plane(p)	for_each_index(p, PLANES)

static __always_inline lanes_t add_guards(lanes_t plane)
{
	return (plane & LANES(0777)) | (plane & LANES(0777000)) << 1 |
	       (plane & LANES(0777000000)) << 2;
}

static __always_inline lanes_t drop_guards(lanes_t x)
{
	return (x & LANES(0777)) | (x >> 1 & LANES(0777000)) |
	       (x >> 2 & LANES(0777000000));
}

#ifdef __AVX2__

/* A band fills 27 bytes of 32. The last band's must not run past the grid. */
static __always_inline u32 read_plane(const struct sudoku_grid *grid, int band, int plane)
{
	int early = band == BANDS - 1 ? 32 - BAND_SIZE : 0;
	__m256i cells = _mm256_loadu_si256((const void *)&grid->cell[band * BAND_SIZE - early]);

	/* movemask gathers the top bit of each byte. */
	return (u32)_mm256_movemask_epi8(_mm256_slli_epi16(cells, 7 - plane)) >> early;
}

/* The bands must be written in order, as each but the last spills into the next. */
static __always_inline void write_planes(struct sudoku_grid *grid, int band,
					 const u32 planes[PLANES][BANDS + 1])
{
	const __m256i byte_of_cell = _mm256_setr_epi64x(0, EACH_BYTE(1), EACH_BYTE(2),
							EACH_BYTE(3));
	const __m256i bit_of_cell = _mm256_set1_epi64x(0x8040201008040201);
	int early = band == BANDS - 1 ? 32 - BAND_SIZE : 0;
	__m256i cells = _mm256_setzero_si256();

	/* From the top plane down: double each cell, and add its next bit. */
	for_each_plane(p) {
		const u32 *plane = planes[PLANES - 1 - p];
		u32 word = early ? plane[band] << early | plane[band - 1] >> (BAND_SIZE - early) :
				   plane[band];
		__m256i bits = _mm256_shuffle_epi8(_mm256_set1_epi32(word), byte_of_cell);
		__m256i minus_bit = _mm256_cmpeq_epi8(bits & bit_of_cell, bit_of_cell);

		cells = _mm256_sub_epi8(_mm256_add_epi8(cells, cells), minus_bit);
	}
	_mm256_storeu_si256((void *)&grid->cell[band * BAND_SIZE - early], cells);
}

#else

/* Eight cells at a time, in a u64. The last eight overlap the ones before. */
#define EIGHTS		4

static __always_inline u32 read_plane(const struct sudoku_grid *grid, int band, int plane)
{
	u32 bits = 0;

	for_each_index(i, EIGHTS) {
		int first = min(i * 8, BAND_SIZE - 8);
		u64 cells = get_unaligned_le64(&grid->cell[band * BAND_SIZE + first]);

		/* The product lines up the low bit of each byte in the top byte. */
		bits |= ((cells >> plane & EACH_BYTE(1)) * 0x0102040810204080ULL >> 56) << first;
	}
	return bits;
}

static __always_inline void write_planes(struct sudoku_grid *grid, int band,
					 const u32 planes[PLANES][BANDS + 1])
{
	for_each_index(i, EIGHTS) {
		int first = min(i * 8, BAND_SIZE - 8);
		u64 cells = 0;

		for_each_plane(p)
			cells |= bits_to_bytes(planes[p][band] >> first) << p;
		put_unaligned_le64(cells, &grid->cell[band * BAND_SIZE + first]);
	}
}

#endif /* __AVX2__ */
#endif /* SUDOKU_PLANES_H */
