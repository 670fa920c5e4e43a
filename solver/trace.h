/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Tracepoints of the search, under /sys/kernel/tracing/events/sudoku.
 *
 * One that is off is a no-op instruction. TP_fast_assign() runs only when it is
 * on, so the work of spelling out a board is all in there.
 */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM sudoku

#if !defined(SUDOKU_TRACE_H) || defined(TRACE_HEADER_MULTI_READ)
#define SUDOKU_TRACE_H

#include <linux/tracepoint.h>

#include "solver/engines/engine.h"

TRACE_DEFINE_ENUM(SUDOKU_MODE_SMALLEST);
TRACE_DEFINE_ENUM(SUDOKU_MODE_ANY);
TRACE_DEFINE_ENUM(SUDOKU_MODE_UNIQUE);
TRACE_DEFINE_ENUM(SUDOKU_MODE_COUNT);
TRACE_DEFINE_ENUM(SUDOKU_SOLVED);
TRACE_DEFINE_ENUM(SUDOKU_UNSOLVABLE);
TRACE_DEFINE_ENUM(SUDOKU_MULTIPLE);
TRACE_DEFINE_ENUM(SUDOKU_GAVE_UP);
TRACE_DEFINE_ENUM(SUDOKU_INVALID);

TRACE_EVENT(sudoku_puzzle,
	TP_PROTO(const struct sudoku_query *query),
	TP_ARGS(query),
	TP_STRUCT__entry(
		__field(u8, mode)
		__array(char, givens, SUDOKU_CELLS + 1)
	),
	TP_fast_assign(
		__entry->mode = query->mode;
		for (int i = 0; i < SUDOKU_CELLS; i++)
			__entry->givens[i] = ".123456789"[query->puzzle.cell[i]];
		__entry->givens[SUDOKU_CELLS] = '\0';
	),
	TP_printk("mode=%s givens=%s",
		  __print_symbolic(__entry->mode,
				   { SUDOKU_MODE_SMALLEST, "smallest" },
				   { SUDOKU_MODE_ANY, "any" },
				   { SUDOKU_MODE_UNIQUE, "unique" },
				   { SUDOKU_MODE_COUNT, "count" }),
		  __entry->givens)
);

/* The frame at @depth: its guess, and its board without that guess. */
DECLARE_EVENT_CLASS(sudoku_frame,
	TP_PROTO(unsigned int depth, const struct sudoku_frame *frame),
	TP_ARGS(depth, frame),
	TP_STRUCT__entry(
		__field(u8, depth)
		__field(u8, row)
		__field(u8, column)
		__field(u8, digit)
		__array(char, board, SUDOKU_CELLS + 1)
	),
	TP_fast_assign(
		__entry->depth = depth;
		__entry->row = sudoku_candidates_cell(frame->guess) / 9 + 1;
		__entry->column = sudoku_candidates_cell(frame->guess) % 9 + 1;
		__entry->digit = __ffs(frame->guess.digits) + 1;
		sudoku_board_print(__entry->board, &frame->board);
	),
	TP_printk("depth=%u row=%u column=%u digit=%u board=%s", __entry->depth,
		  __entry->row, __entry->column, __entry->digit, __entry->board)
);

DEFINE_EVENT(sudoku_frame, sudoku_guess,
	TP_PROTO(unsigned int depth, const struct sudoku_frame *frame),
	TP_ARGS(depth, frame)
);

DEFINE_EVENT(sudoku_frame, sudoku_backtrack,
	TP_PROTO(unsigned int depth, const struct sudoku_frame *frame),
	TP_ARGS(depth, frame)
);

TRACE_EVENT(sudoku_solution,
	TP_PROTO(unsigned int depth, const struct sudoku_frame *frame),
	TP_ARGS(depth, frame),
	TP_STRUCT__entry(
		__field(u8, depth)
		__array(char, board, SUDOKU_CELLS + 1)
	),
	TP_fast_assign(
		__entry->depth = depth;
		sudoku_board_print(__entry->board, &frame->board);
	),
	TP_printk("depth=%u board=%s", __entry->depth, __entry->board)
);

TRACE_EVENT(sudoku_restart,
	TP_PROTO(unsigned int depth),
	TP_ARGS(depth),
	TP_STRUCT__entry(
		__field(u8, depth)
	),
	TP_fast_assign(
		__entry->depth = depth;
	),
	TP_printk("depth=%u", __entry->depth)
);

TRACE_EVENT(sudoku_verdict,
	TP_PROTO(const struct sudoku_result *result),
	TP_ARGS(result),
	TP_STRUCT__entry(
		__field(u64, count)
		__field(u64, guesses)
		__field(u8, status)
		__field(u8, frames)
	),
	TP_fast_assign(
		__entry->count = result->count;
		__entry->guesses = result->guesses;
		__entry->status = result->status;
		__entry->frames = result->frames;
	),
	TP_printk("status=%s count=%llu guesses=%llu frames=%u",
		  __print_symbolic(__entry->status,
				   { SUDOKU_SOLVED, "solved" },
				   { SUDOKU_UNSOLVABLE, "unsolvable" },
				   { SUDOKU_MULTIPLE, "multiple" },
				   { SUDOKU_GAVE_UP, "gave-up" },
				   { SUDOKU_INVALID, "invalid" }),
		  __entry->count, __entry->guesses, __entry->frames)
);

#endif /* SUDOKU_TRACE_H */

/* define_trace.h includes this file again, once for each kind of code it makes. */
#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH solver
#define TRACE_INCLUDE_FILE trace
#include <trace/define_trace.h>
