/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMPAT_TRACE_DEFINE_TRACE_H
#define COMPAT_TRACE_DEFINE_TRACE_H

/* See linux/tracepoint.h. */

#endif
