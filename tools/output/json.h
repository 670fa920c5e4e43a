/* SPDX-License-Identifier: GPL-2.0 */
/* JSON Lines on standard output. Within an array, @key is NULL. */
#ifndef JSON_H
#define JSON_H

#include "output.h"

void json_open_line(void);
void json_close_line(void);
void json_open_object(const char *key);
void json_close_object(void);
void json_open_array(const char *key);
void json_close_array(void);
void json_string(const char *key, const char *value);
void json_grid(const char *key, const char *digits);
void json_cells(const char *key, const u8 *cells);
void json_numeral(const char *key, const char *text, size_t len);
void json_number(const char *key, u64 value);
void json_bool(const char *key, bool value);
void json_null(const char *key);

/* json_style.c, rate.c, explain.c: members that several commands have */

void json_open_entry(const struct entry *entry);
void json_status(const struct entry *entry);
void json_rating(int rating);
void json_candidate(int cell, int digit);

#endif /* JSON_H */
