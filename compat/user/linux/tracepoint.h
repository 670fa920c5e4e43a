/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMPAT_LINUX_TRACEPOINT_H
#define COMPAT_LINUX_TRACEPOINT_H

/* Each tracepoint becomes a function that does nothing. */
#define TP_PROTO(...)			__VA_ARGS__
#define TRACE_EVENT(name, proto, ...)	static inline void trace_##name(proto) {}
#define DEFINE_EVENT(class, name, proto, ...) static inline void trace_##name(proto) {}
#define DECLARE_EVENT_CLASS(...)
#define TRACE_DEFINE_ENUM(value)

#endif
