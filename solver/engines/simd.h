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

#include "compat/kernel.h"

#if defined(CONFIG_X86_64)
#include <asm/fpu/api.h>
#elif defined(CONFIG_ARM64) && defined(CONFIG_KERNEL_MODE_NEON)
#define SUDOKU_NEON
#include <asm/neon.h>
#include <asm/ptrace.h>
#endif

struct sudoku_simd_state {
#ifdef SUDOKU_NEON
	struct user_fpsimd_state saved;
#endif
};

static inline void sudoku_simd_begin(struct sudoku_simd_state *state)
{
#if defined(CONFIG_X86_64)
	kernel_fpu_begin();
#elif defined(SUDOKU_NEON)
	sudoku_neon_begin(&state->saved);
#endif
}

static inline void sudoku_simd_end(struct sudoku_simd_state *state)
{
#if defined(CONFIG_X86_64)
	kernel_fpu_end();
#elif defined(SUDOKU_NEON)
	sudoku_neon_end(&state->saved);
#endif
}

#endif /* SUDOKU_SIMD_H */
