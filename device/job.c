// SPDX-License-Identifier: GPL-2.0
/*
 * Which of a user's sheets a process means.
 *
 * One user can run many jobs at once, and each job wants its own answers. So a
 * sheet remembers its writer and the writer's nearest ancestors. It belongs to
 * the first of them that is still alive.
 *
 *	xargs --+-- sh --+-- tee > sheet A	tee has ended, so A belongs to this sh,
 *		|	 +-- cat		and this cat reads A
 *		+-- sh --+-- tee > sheet B
 *			 +-- cat		reads B
 *
 * A process sees its own sheets. It also sees an ancestor's sheet, but only if it
 * comes from a command that was started after that sheet. A command that was
 * started before is another job, as "a" is in "a & b".
 */

#include <linux/cred.h>
#include <linux/sched/signal.h>
#include <linux/sched/task.h>
#include <linux/slab.h>

#include "compat/kernel.h"
#include "job.h"

#define GENERATIONS	8
#define UNRELATED	GENERATIONS

/* A sheet on its user's list. The user's lock guards it. */
struct claim {
	struct list_head node;
	struct llist_node replaced;
	struct sudoku_sheet *sheet;
	struct pid *family[GENERATIONS];	/* the writer, its parent, and so on */
	u64 opened;
	unsigned int writers;
	bool read;
	bool shared;				/* ">>" has started it */
};

/* Call this under rcu_read_lock(), which keeps a task's memory from being freed. */
static struct task_struct *parent_of(struct task_struct *task)
{
	task = pid_alive(task) ? rcu_dereference(task->real_parent) : NULL;
	return task && task->pid ? task : NULL;
}

static struct pid *owner_of(const struct claim *claim)
{
	struct pid *owner = NULL;

	rcu_read_lock();
	for (int i = 0; !owner && i < GENERATIONS; i++) {
		struct task_struct *task = pid_task(claim->family[i], PIDTYPE_TGID);

		if (task && atomic_read(&task->signal->live))
			owner = claim->family[i];
	}
	rcu_read_unlock();
	return owner;
}

/* 0 if @task owns the sheet, 1 if its parent does, and so on; but only in commands @since then. */
static int distance(const struct claim *claim, struct task_struct *task, u64 since)
{
	struct pid *owner = owner_of(claim);
	int steps = 0;

	rcu_read_lock();
	while (steps < UNRELATED && task_tgid(task) != owner) {
		task = pid_alive(task) && task->group_leader->start_time >= since ?
		       parent_of(task) : NULL;
		steps = task ? steps + 1 : UNRELATED;
	}
	rcu_read_unlock();
	return owner ? steps : UNRELATED;
}

static void set_writer(struct claim *claim, struct task_struct *task)
{
	rcu_read_lock();
	for (int i = 0; i < GENERATIONS; i++) {
		put_pid(claim->family[i]);
		claim->family[i] = task ? get_pid(task_tgid(task)) : NULL;
		task = task ? parent_of(task) : NULL;
	}
	rcu_read_unlock();
	claim->opened = ktime_get_ns();
	claim->read = false;
}

/* Of the sheets that @task sees: the nearest, then an unread one, then the newest. Or NULL. */
static struct claim *find_own(struct sudoku_user *user, struct task_struct *task)
{
	struct claim *claim, *own = NULL;
	int best = 2 * UNRELATED;

	lockdep_assert_held(&user->lock);
	list_for_each_entry(claim, &user->sheets, node) {
		int rank = 2 * distance(claim, task, claim->opened) + claim->read;

		if (rank < best) {
			best = rank;
			own = claim;
		}
	}
	return own;
}

static struct claim *newest(struct sudoku_user *user)
{
	return list_first_entry_or_null(&user->sheets, struct claim, node);
}

/* Freeing a sheet can take long, so that is left to sudoku_job_free_replaced(). */
static void replace(struct sudoku_user *user, struct claim *claim)
{
	list_del(&claim->node);
	llist_add(&claim->replaced, &user->replaced);
}

/* Returns a reference to the caller's own sheet, or else to the newest one; or NULL. */
struct sudoku_sheet *sudoku_job_begin_reading(struct sudoku_user *user)
{
	struct claim *claim, *other, *next;
	struct sudoku_sheet *sheet = NULL;

	mutex_lock(&user->lock);
	claim = find_own(user, current);
	if (claim) {
		claim->read = !claim->writers;	/* an open writer may add more */
		/* A sheet that was passed over must not come back at the next read. */
		list_for_each_entry_safe(other, next, &user->sheets, node)
			if (other != claim && owner_of(other) == owner_of(claim) &&
			    distance(other, current, other->opened) != UNRELATED)
				replace(user, other);
	}
	claim = claim ?: newest(user);
	if (claim) {
		sheet = claim->sheet;
		kref_get(&sheet->ref);
	}
	mutex_unlock(&user->lock);
	return sheet;
}

/* A new sheet replaces those that were read, its writer's own, and those of finished commands. */
static bool is_replaced_by(const struct claim *claim, struct task_struct *writer)
{
	int steps = distance(claim, writer, claim->opened);
	struct pid *owner = owner_of(claim);

	return claim->read || !owner || !steps || (steps != UNRELATED && owner != claim->family[0]);
}

/* ">>" may go on with the newest sheet, unless another job has started that and will read it. */
static struct claim *find_to_append(struct sudoku_user *user, struct task_struct *writer)
{
	struct claim *own = find_own(user, writer), *last = newest(user);

	if (own || !last)
		return own;
	return last->read || last->shared || !owner_of(last) ||
	       distance(last, writer, 0) != UNRELATED ? last : NULL;
}

static struct claim *start_sheet(struct sudoku_user *user, struct task_struct *writer, bool shared)
{
	struct claim *claim = kzalloc(sizeof(*claim), GFP_KERNEL_ACCOUNT), *old, *next;
	struct sudoku_sheet *sheet = sudoku_sheet_create(&user->quota);
	unsigned int kept = 0;
	int err = -ENOMEM;

	if (!claim || !sheet)
		goto free;
	list_for_each_entry_safe(old, next, &user->sheets, node) {
		if (is_replaced_by(old, writer))
			replace(user, old);
		else
			kept++;
	}
	err = -ENOSPC;
	if (kept == SUDOKU_MAX_SHEETS)
		goto free;
	claim->sheet = sheet;
	claim->shared = shared;
	set_writer(claim, writer);
	list_add(&claim->node, &user->sheets);
	return claim;

free:
	sudoku_sheet_put(sheet);
	kfree(claim);
	return ERR_PTR(err);
}

/**
 * sudoku_job_begin_writing() - get the sheet for a write-only open
 * @user: whose sheet
 * @writer: the process that it is to belong to
 * @append: add to a sheet, if there is one for it
 *
 * Return: a reference to it; or -ENOMEM or -ENOSPC, and then no sheet is replaced.
 */
struct sudoku_sheet *sudoku_job_begin_writing(struct sudoku_user *user, struct task_struct *writer,
					      bool append)
{
	struct sudoku_sheet *sheet;
	struct claim *claim;

	mutex_lock(&user->lock);
	claim = append ? find_to_append(user, writer) : NULL;
	if (!claim)
		claim = start_sheet(user, writer, append);
	else if (claim->read)
		set_writer(claim, writer);
	sheet = IS_ERR(claim) ? ERR_CAST(claim) : claim->sheet;
	if (!IS_ERR(claim)) {
		list_move(&claim->node, &user->sheets);
		claim->writers++;
		kref_get(&sheet->ref);
	}
	mutex_unlock(&user->lock);
	return sheet;
}

/* With @free_older, @sheet replaces the older sheets of every job, as ": >" does. */
void sudoku_job_end_writing(struct sudoku_user *user, struct sudoku_sheet *sheet, bool free_older)
{
	struct claim *claim, *next;
	bool older = false;

	mutex_lock(&user->lock);
	list_for_each_entry_safe(claim, next, &user->sheets, node) {
		if (claim->sheet == sheet) {
			claim->writers--;
			older = true;
		} else if (older && free_older) {
			replace(user, claim);
		}
	}
	mutex_unlock(&user->lock);
}

/*
 * Under sudo, returns a reference to the process that the caller works for: the
 * nearest ancestor of an ordinary user that has started one of root. Or NULL.
 */
struct task_struct *sudoku_job_get_patron(void)
{
	struct task_struct *task = current, *patron = NULL;
	bool under_root = false;

	rcu_read_lock();
	for (int i = 0; task && !patron && i < GENERATIONS; i++, task = parent_of(task)) {
		if (uid_eq(task_cred_xxx(task, euid), GLOBAL_ROOT_UID))
			under_root = true;
		else if (under_root)
			patron = get_task_struct(task);
	}
	rcu_read_unlock();
	return patron;
}

/* open() must not call this: it runs under misc_mtx, which all misc devices share. */
void sudoku_job_free_replaced(struct sudoku_user *user)
{
	struct claim *claim, *next;

	if (llist_empty(&user->replaced))
		return;
	llist_for_each_entry_safe(claim, next, llist_del_all(&user->replaced), replaced) {
		for (int i = 0; i < GENERATIONS; i++)
			put_pid(claim->family[i]);
		sudoku_sheet_put(claim->sheet);
		kfree(claim);
	}
}

/* The user has no open file, so nobody else can reach its list. */
void sudoku_job_free_all(struct sudoku_user *user)
{
	while (newest(user))
		replace(user, newest(user));
	sudoku_job_free_replaced(user);
}
