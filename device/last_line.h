/* SPDX-License-Identifier: GPL-2.0 */
/* The text that is still unanswered when a write-only file is closed. */
#ifndef SUDOKU_LAST_LINE_H
#define SUDOKU_LAST_LINE_H

#include "stream.h"

void sudoku_answer_last_line(struct sudoku_stream *stream, unsigned int writers);

#endif /* SUDOKU_LAST_LINE_H */
