/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SHIM_ASM_CPUFEATURE_H
#define SHIM_ASM_CPUFEATURE_H

/* Programs on arm64 can count on NEON. */
#define cpu_have_named_feature(name)	true

#endif
