/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMPAT_LINUX_EXPORT_H
#define COMPAT_LINUX_EXPORT_H

/* A program exports nothing. */

#endif
