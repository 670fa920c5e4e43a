/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMPAT_ASM_FPU_API_H
#define COMPAT_ASM_FPU_API_H

/* A program owns its vector registers. */
#define kernel_fpu_begin()	do {} while (0)
#define kernel_fpu_end()	do {} while (0)

/* __builtin_cpu_supports() has asked the kernel already. */
#define cpu_has_xfeatures(mask, name)	true

#endif
