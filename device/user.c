// SPDX-License-Identifier: GPL-2.0
/*
 * The table of users.
 *
 * "echo" and "cat" are two processes and two opens, so the answer has to wait
 * somewhere between them: on one of the user's sheets. job.c decides on which.
 */

#include <linux/slab.h>
#include <linux/xarray.h>

#include "compat/kernel.h"
#include "job.h"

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
	INIT_LIST_HEAD(&user->sheets);
	if (xa_insert(&users, __kuid_val(uid), user, GFP_KERNEL_ACCOUNT)) {
		kfree(user);
		return NULL;
	}
	return user;
}

static void user_destroy(struct sudoku_user *user)
{
	xa_erase(&users, __kuid_val(user->uid));
	sudoku_job_free_all(user);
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

static bool holds_nothing(struct sudoku_user *user)
{
	return !atomic_long_read(&user->quota.blocks) && !atomic_read(&user->quota.slots);
}

/* Empty sheets keep no user. Like kfree(), it accepts NULL. */
void sudoku_user_put(struct sudoku_user *user)
{
	if (!user)
		return;
	mutex_lock(&users_lock);
	if (!--user->files && holds_nothing(user))
		user_destroy(user);
	mutex_unlock(&users_lock);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_user_put);

/* At unload no file is open, so each user has the last references to its sheets. */
void sudoku_users_exit(void)
{
	struct sudoku_user *user;
	unsigned long index;

	xa_for_each(&users, index, user)
		user_destroy(user);
	xa_destroy(&users);
}
