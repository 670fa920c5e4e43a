/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMPAT_ASM_NEON_INTRINSICS_H
#define COMPAT_ASM_NEON_INTRINSICS_H

#include <arm_neon.h>

#endif
