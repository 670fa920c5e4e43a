// SPDX-License-Identifier: GPL-2.0
/*
 * The table of users.
 *
 * "echo" and "cat" are two processes and two opens, so the answer has to wait
 * somewhere between them: on the user's current sheet. A sheet that is replaced
 * lives on until the last file that has it is closed.
 */

#include <linux/slab.h>
#include <linux/xarray.h>

#include "compat/kernel.h"
#include "user.h"

/* Held to look a user up and to drop one, so that the two cannot race. */
static DEFINE_MUTEX(users_lock);
static DEFINE_XARRAY_FLAGS(users, XA_FLAGS_ACCOUNT);

static struct sudoku_user *user_create(kuid_t uid)
{
	struct sudoku_user *user = kzalloc(sizeof(*user), GFP_KERNEL_ACCOUNT);

	lockdep_assert_held(&users_lock);
	if (!user)
		return NULL;
	user->uid = uid;
	mutex_init(&user->lock);
	if (xa_insert(&users, __kuid_val(uid), user, GFP_KERNEL_ACCOUNT)) {
		kfree(user);
		return NULL;
	}
	return user;
}

static void user_destroy(struct sudoku_user *user)
{
	xa_erase(&users, __kuid_val(user->uid));
	sudoku_sheet_put(user->sheet);
	mutex_destroy(&user->lock);
	kfree(user);
}

/* Counts one more open file of @uid. Returns NULL if memory is short. */
struct sudoku_user *sudoku_user_get(kuid_t uid)
{
	struct sudoku_user *user;

	mutex_lock(&users_lock);
	user = xa_load(&users, __kuid_val(uid)) ?: user_create(uid);
	if (user)
		user->files++;
	mutex_unlock(&users_lock);
	return user;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_user_get);

/* An empty sheet keeps no user: that is how ": > /dev/sudoku" frees everything. */
void sudoku_user_put(struct sudoku_user *user)
{
	mutex_lock(&users_lock);
	if (!--user->files && (!user->sheet || sudoku_sheet_is_empty(user->sheet)))
		user_destroy(user);
	mutex_unlock(&users_lock);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_user_put);

/* Returns a reference to it, or NULL if there is none. */
struct sudoku_sheet *sudoku_user_current_sheet(struct sudoku_user *user)
{
	struct sudoku_sheet *sheet;

	mutex_lock(&user->lock);
	sheet = user->sheet;
	if (sheet)
		kref_get(&sheet->ref);
	mutex_unlock(&user->lock);
	return sheet;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_user_current_sheet);

/**
 * sudoku_user_begin_writing() - get the sheet for a write-only open
 * @user: who opens
 * @append: keep the current sheet, if there is one, instead of replacing it
 *
 * Return: a reference to it, or NULL if memory is short. Then the old one stays.
 */
struct sudoku_sheet *sudoku_user_begin_writing(struct sudoku_user *user, bool append)
{
	struct sudoku_sheet *old, *sheet;

	mutex_lock(&user->lock);
	old = user->sheet;
	sheet = old && append ? old : sudoku_sheet_create(&user->quota);
	if (sheet) {
		kref_get(&sheet->ref);
		user->sheet = sheet;
		user->writers++;
	}
	mutex_unlock(&user->lock);

	if (sheet && sheet != old)
		sudoku_sheet_put(old);
	return sheet;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_user_begin_writing);

/* Returns how many write-only files the user had, this one included. */
unsigned int sudoku_user_end_writing(struct sudoku_user *user)
{
	unsigned int writers;

	mutex_lock(&user->lock);
	writers = user->writers--;
	mutex_unlock(&user->lock);
	return writers;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_user_end_writing);

/* At unload no file is open, so each user has the last reference to its sheet. */
void sudoku_users_exit(void)
{
	struct sudoku_user *user;
	unsigned long index;

	xa_for_each(&users, index, user)
		user_destroy(user);
	xa_destroy(&users);
}
