// SPDX-License-Identifier: GPL-2.0
/*
 * A sheet: answers that are held for a user to read.
 *
 * Text never moves or changes once it is appended. A block is freed only with
 * its sheet, or by a channel's one reader. So a reader needs the lock just to
 * learn how much text there is, and can copy it out after unlocking.
 */

#include <linux/sched.h>
#include <linux/slab.h>

#include "compat/kernel.h"
#include "sheet.h"

/* A block that can be read is never empty, and holds only whole lines. */
struct sudoku_block {
	struct list_head node;
	u32 len;
	u32 capacity;	/* BLOCK_TEXT_MAX, except in a slot */
	char text[];
};

#define BLOCK_TEXT_MAX	(SUDOKU_BLOCK_SIZE - sizeof(struct sudoku_block))

/* Returns an empty sheet with one reference, or NULL if memory is short. */
struct sudoku_sheet *sudoku_sheet_create(struct sudoku_quota *quota)
{
	struct sudoku_sheet *sheet = kzalloc(sizeof(*sheet), GFP_KERNEL_ACCOUNT);

	if (!sheet)
		return NULL;
	kref_init(&sheet->ref);
	sheet->quota = quota;
	mutex_init(&sheet->lock);
	INIT_LIST_HEAD(&sheet->blocks);
	return sheet;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_sheet_create);

static void free_blocks(struct sudoku_quota *quota, struct list_head *blocks)
{
	struct sudoku_block *block, *next;
	unsigned long count = 0;

	list_for_each_entry_safe(block, next, blocks, node) {
		count += block->capacity == BLOCK_TEXT_MAX;
		kfree(block);
		cond_resched();
	}
	if (count)
		sudoku_quota_uncharge(quota, count);
}

static void sheet_release(struct kref *ref)
{
	struct sudoku_sheet *sheet = container_of(ref, struct sudoku_sheet, ref);

	free_blocks(sheet->quota, &sheet->blocks);
	if (sheet->slots)
		atomic_sub(sheet->slots, &sheet->quota->slots);
	mutex_destroy(&sheet->lock);
	kfree(sheet);
}

/* Like kfree(), it accepts NULL. */
void sudoku_sheet_put(struct sudoku_sheet *sheet)
{
	if (sheet)
		kref_put(&sheet->ref, sheet_release);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_sheet_put);

/* The last block, if @len more bytes fit in it. */
static struct sudoku_block *block_with_room(struct sudoku_sheet *sheet, size_t len)
{
	struct sudoku_block *last;

	lockdep_assert_held(&sheet->lock);
	if (list_empty(&sheet->blocks))
		return NULL;
	last = list_last_entry(&sheet->blocks, struct sudoku_block, node);
	return last->len + len <= last->capacity ? last : NULL;
}

static struct sudoku_block *block_create(struct sudoku_quota *quota)
{
	struct sudoku_block *block;
	int err = sudoku_quota_charge(quota);

	if (err)
		return ERR_PTR(err);
	/* Better ENOMEM than the OOM killer: no process's death frees a sheet. */
	block = kmalloc(SUDOKU_BLOCK_SIZE, GFP_KERNEL_ACCOUNT | __GFP_RETRY_MAYFAIL | __GFP_NOWARN);
	if (!block) {
		sudoku_quota_uncharge(quota, 1);
		return ERR_PTR(-ENOMEM);
	}
	block->len = 0;
	block->capacity = BLOCK_TEXT_MAX;
	return block;
}

static void block_add_text(struct sudoku_block *block, const char *text, size_t len)
{
	memcpy(block->text + block->len, text, len);
	block->len += len;
}

/**
 * sudoku_sheet_append() - add an answer, whole or not at all
 * @sheet: where to
 * @text: the answer
 * @len: its length: at least 1, and no more than a block holds
 *
 * Return: 0, -ENOSPC or -ENOMEM.
 */
int sudoku_sheet_append(struct sudoku_sheet *sheet, const char *text, size_t len)
{
	struct sudoku_block *block;

	mutex_lock(&sheet->lock);
	block = block_with_room(sheet, len);
	if (block)
		block_add_text(block, text, len);
	mutex_unlock(&sheet->lock);
	if (block)
		return 0;

	/* An allocation can wait for reclaim, so it is made without the lock. */
	block = block_create(sheet->quota);
	if (IS_ERR(block))
		return PTR_ERR(block);
	block_add_text(block, text, len);

	mutex_lock(&sheet->lock);
	list_add_tail(&block->node, &sheet->blocks);
	mutex_unlock(&sheet->lock);
	return 0;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_sheet_append);

/* Returns NULL if memory is short. kfree() frees one that was not used. */
struct sudoku_block *sudoku_slot_create(void)
{
	return kzalloc(sizeof(struct sudoku_block) + SUDOKU_SLOT_MAX, GFP_KERNEL_ACCOUNT);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_slot_create);

/*
 * Adds a line that says why answers are missing. It needs no new memory, and no
 * limit counts it. To keep that bounded, a sheet that ends with a slot gets no other.
 */
void sudoku_sheet_end_with(struct sudoku_sheet *sheet, struct sudoku_block **slot,
			   const char *text, size_t len)
{
	struct sudoku_block *last;

	mutex_lock(&sheet->lock);
	last = block_with_room(sheet, 0);
	if (block_with_room(sheet, len)) {
		block_add_text(last, text, len);
	} else if (!last || last->capacity == BLOCK_TEXT_MAX) {
		atomic_inc(&sheet->quota->slots);
		sheet->slots++;
		(*slot)->capacity = len;
		block_add_text(*slot, text, len);
		list_add_tail(&(*slot)->node, &sheet->blocks);
		*slot = NULL;
	}
	mutex_unlock(&sheet->lock);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_sheet_end_with);

/**
 * sudoku_sheet_move() - add a long answer in one piece, which cannot fail
 * @sheet: where to
 * @draft: a sheet of the same user that only the caller knows; not empty. It has
 *	no text afterwards, but may keep one block for the next.
 */
void sudoku_sheet_move(struct sudoku_sheet *sheet, struct sudoku_sheet *draft)
{
	struct sudoku_block *first = list_first_entry(&draft->blocks, struct sudoku_block, node);
	struct sudoku_block *last;

	mutex_lock(&sheet->lock);
	last = block_with_room(sheet, first->len);
	/* A short answer should not take up a whole block. */
	if (last) {
		block_add_text(last, first->text, first->len);
		first->len = 0;
		list_del(&first->node);
	}
	list_splice_tail_init(&draft->blocks, &sheet->blocks);
	if (last)
		list_add(&first->node, &draft->blocks);
	mutex_unlock(&sheet->lock);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_sheet_move);

/* Moves @at on to unread text, if any, and returns how much its block has. */
static size_t find_unread(struct sudoku_sheet *sheet, struct sudoku_cursor *at)
{
	size_t len = 0;

	mutex_lock(&sheet->lock);
	if (!at->block) {
		at->block = list_first_entry_or_null(&sheet->blocks, struct sudoku_block, node);
	} else if (at->offset == at->block->len &&
		   !list_is_last(&at->block->node, &sheet->blocks)) {
		at->block = list_next_entry(at->block, node);
		at->offset = 0;
	}
	if (at->block) {
		/* A blank line parts an answer from the one before; the first has none. */
		if (!at->started && at->block->text[0] == '\n')
			at->offset++;
		at->started = true;
		len = at->block->len - at->offset;
	}
	mutex_unlock(&sheet->lock);
	return len;
}

/**
 * sudoku_sheet_read() - copy out text
 * @sheet: where from
 * @cursor: moves past the text, but only on success. The caller keeps others
 *	from using it meanwhile.
 * @to: the user's buffer
 *
 * Return: the bytes copied, 0 at the end of the sheet, or -EFAULT.
 */
ssize_t sudoku_sheet_read(struct sudoku_sheet *sheet, struct sudoku_cursor *cursor,
			  struct iov_iter *to)
{
	struct sudoku_cursor at = *cursor;
	size_t done = 0;

	while (iov_iter_count(to)) {
		size_t len = find_unread(sheet, &at);

		if (!len)
			break;
		len = min(len, iov_iter_count(to));
		if (copy_to_iter(at.block->text + at.offset, len, to) != len)
			return -EFAULT;
		at.offset += len;
		done += len;
		cond_resched();
	}
	*cursor = at;
	return done;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_sheet_read);

/* Frees the blocks that @cursor has read. It must be the sheet's only cursor. */
void sudoku_sheet_consume(struct sudoku_sheet *sheet, struct sudoku_cursor *cursor)
{
	LIST_HEAD(used);

	if (!cursor->block)
		return;

	mutex_lock(&sheet->lock);
	if (cursor->offset == cursor->block->len) {
		list_cut_position(&used, &sheet->blocks, &cursor->block->node);
		cursor->block = NULL;
		cursor->offset = 0;
	} else {
		list_cut_before(&used, &sheet->blocks, &cursor->block->node);
	}
	mutex_unlock(&sheet->lock);
	free_blocks(sheet->quota, &used);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_sheet_consume);

bool sudoku_sheet_is_empty(struct sudoku_sheet *sheet)
{
	bool empty;

	mutex_lock(&sheet->lock);
	empty = list_empty(&sheet->blocks);
	mutex_unlock(&sheet->lock);
	return empty;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_sheet_is_empty);
