/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMPAT_ASM_NEON_H
#define COMPAT_ASM_NEON_H

/* A program owns its vector registers. */
#define kernel_neon_begin()	do {} while (0)
#define kernel_neon_end()	do {} while (0)

#endif
