/* SPDX-License-Identifier: GPL-2.0 */
/* What json.c, which parses, tells values.c, which finds the records. */
#ifndef TABLE_VALUES_H
#define TABLE_VALUES_H

#include "table.h"

#define DEPTH_MAX	64

enum value_kind { VALUE_WORD, VALUE_NUMBER, VALUE_STRING };

extern struct walk {
	bool surveying;
	u64 line;
	int depth;	/* the objects and arrays that are open */
} walk;

void on_value(const char *text, size_t len, enum value_kind kind);
void on_key(const char *text, size_t len);
void on_open(bool is_object);
void on_close(void);
u64 on_restart(void);
void on_rewind(bool forget);
bool records_are_lines(void);

#endif /* TABLE_VALUES_H */
