/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SHIM_ASM_NEON-INTRINSICS_H
#define SHIM_ASM_NEON-INTRINSICS_H

#include <arm_neon.h>

#endif
