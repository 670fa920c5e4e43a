/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Borrowing the vector registers.
 *
 * They still hold the calling program's values, which the kernel saves only on
 * request. Between begin and end preemption may be off, so nothing there may
 * sleep, allocate or touch user memory. Include this only in files that are
 * built without vector flags: the compiler is free to move a vector
 * instruction across these calls.
 */
#ifndef SUDOKU_SIMD_H
#define SUDOKU_SIMD_H

#include "../sudoku_compat.h"

#if defined(CONFIG_X86_64)
#include <asm/fpu/api.h>

struct sudoku_simd_state {};

#define sudoku_simd_begin(state)	kernel_fpu_begin()
#define sudoku_simd_end(state)		kernel_fpu_end()

#elif defined(CONFIG_ARM64) && defined(CONFIG_KERNEL_MODE_NEON)
#include <asm/neon.h>
#include <asm/ptrace.h>

struct sudoku_simd_state {
	struct user_fpsimd_state saved;
};

#define sudoku_simd_begin(state)	sudoku_neon_begin(&(state)->saved)
#define sudoku_simd_end(state)		sudoku_neon_end(&(state)->saved)

#else
struct sudoku_simd_state {};

#define sudoku_simd_begin(state)	do {} while (0)
#define sudoku_simd_end(state)		do {} while (0)
#endif

#endif /* SUDOKU_SIMD_H */
