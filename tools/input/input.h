/* SPDX-License-Identifier: GPL-2.0 */
/* Files, standard input and arguments, to entries. */
#ifndef INPUT_H
#define INPUT_H

#include "tools/sudokuctl.h"

void input_open(const char * const *operands, bool show_progress);
unsigned int input_take(struct entry *to_fill, unsigned int max);

#endif /* INPUT_H */
