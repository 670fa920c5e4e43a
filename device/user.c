// SPDX-License-Identifier: GPL-2.0
/*
 * Each user's current sheet.
 *
 * "echo" and "cat" are two processes and two opens, so the answer has to wait
 * somewhere between them. The table holds a reference to each sheet in it. A
 * sheet that is replaced lives on until the last file that has it is closed.
 */

#include <linux/xarray.h>

#include "compat/kernel.h"
#include "device/user.h"

/* Guards the table and each sheet's count of writers. Only open and close take it. */
static DEFINE_MUTEX(users_lock);
static DEFINE_XARRAY_FLAGS(current_sheets, XA_FLAGS_ACCOUNT);

/* Returns a reference to @uid's current sheet, or NULL if there is none. */
struct sudoku_sheet *sudoku_users_find(kuid_t uid)
{
	struct sudoku_sheet *sheet;

	mutex_lock(&users_lock);
	sheet = xa_load(&current_sheets, __kuid_val(uid));
	if (sheet)
		kref_get(&sheet->ref);
	mutex_unlock(&users_lock);
	return sheet;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_users_find);

/* Puts a new sheet in the table. On failure the old one stays. */
static struct sudoku_sheet *start_sheet(kuid_t uid)
{
	struct sudoku_sheet *sheet = sudoku_sheet_create(uid);

	lockdep_assert_held(&users_lock);
	if (sheet && xa_is_err(xa_store(&current_sheets, __kuid_val(uid), sheet,
					GFP_KERNEL_ACCOUNT))) {
		sudoku_sheet_put(sheet);
		return NULL;
	}
	return sheet;
}

/**
 * sudoku_users_begin_writing() - get the sheet for a write-only open
 * @uid: who opens
 * @append: keep the current sheet, if there is one, instead of replacing it
 *
 * Return: a reference to it, or NULL if memory is short.
 */
struct sudoku_sheet *sudoku_users_begin_writing(kuid_t uid, bool append)
{
	struct sudoku_sheet *old, *sheet;

	mutex_lock(&users_lock);
	old = xa_load(&current_sheets, __kuid_val(uid));
	sheet = old && append ? old : start_sheet(uid);
	if (sheet) {
		kref_get(&sheet->ref);
		sheet->writers++;
	}
	mutex_unlock(&users_lock);

	if (sheet && sheet != old)
		sudoku_sheet_put(old);
	return sheet;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_users_begin_writing);

/*
 * A sheet that its last writer leaves empty goes out of the table: that is how
 * ": > /dev/sudoku" frees everything. The caller keeps its own reference.
 */
void sudoku_users_end_writing(struct sudoku_sheet *sheet)
{
	unsigned long index = __kuid_val(sheet->uid);

	mutex_lock(&users_lock);
	if (!--sheet->writers && xa_load(&current_sheets, index) == sheet &&
	    sudoku_sheet_is_empty(sheet))
		sudoku_sheet_put(xa_erase(&current_sheets, index));
	mutex_unlock(&users_lock);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_users_end_writing);

/* At unload no file is open, so the table has the last references. */
void sudoku_users_exit(void)
{
	struct sudoku_sheet *sheet;
	unsigned long index;

	xa_for_each(&current_sheets, index, sheet)
		sudoku_sheet_put(sheet);
	xa_destroy(&current_sheets);
}
