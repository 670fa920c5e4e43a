// SPDX-License-Identifier: GPL-2.0
/*
 * /dev/sudoku: write a puzzle, read its solution.
 *
 * This file is where the kernel calls in: at load and unload, and for each
 * system call on the device. From here the data flows one way:
 *
 *	write -> read the text -> solve -> format -> sheet -> read
 */

#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/cred.h>
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/poll.h>
#include <linux/sizes.h>

#include "device/fastest.h"
#include "device/ioctl.h"
#include "device/stats.h"
#include "device/stream.h"

const struct sudoku_engine *sudoku_engine __ro_after_init;

static char engine_name[16] = "auto";
module_param_string(engine, engine_name, sizeof(engine_name), 0444);
MODULE_PARM_DESC(engine, "auto (default), scalar, avx2, avx512 or neon");

unsigned int sudoku_max_guesses = SUDOKU_DEFAULT_MAX_GUESSES;
EXPORT_SYMBOL_IF_KUNIT(sudoku_max_guesses);
module_param_named(max_guesses, sudoku_max_guesses, uint, 0644);
MODULE_PARM_DESC(max_guesses, "Budget for one puzzle (default 10000000)");

/* A higher limit is news to anyone who polls for room. */
static int limit_set(const char *text, const struct kernel_param *param)
{
	unsigned int mb;
	int err = kstrtouint(text, 0, &mb);

	if (err)
		return err;
	if (!mb)
		return -EINVAL;
	WRITE_ONCE(*(unsigned int *)param->arg, mb);
	sudoku_room_wake();
	return 0;
}

static const struct kernel_param_ops limit_ops = {
	.set = limit_set,
	.get = param_get_uint,
};

module_param_cb(user_limit_mb, &limit_ops, &sudoku_user_limit_mb, 0644);
MODULE_PARM_DESC(user_limit_mb, "MiB of answers held for one user (default 128)");
module_param_cb(total_limit_mb, &limit_ops, &sudoku_total_limit_mb, 0644);
MODULE_PARM_DESC(total_limit_mb, "MiB of answers held for all users (default a quarter of RAM)");

static enum sudoku_role role_of(const struct file *file)
{
	if (!(file->f_mode & FMODE_WRITE))
		return SUDOKU_READER;
	if (file->f_mode & FMODE_READ)
		return SUDOKU_CHANNEL;
	return file->f_flags & O_APPEND ? SUDOKU_APPENDER : SUDOKU_WRITER;
}

/* The file belongs to whoever opened it, even if it is later passed on. */
static int sudoku_open(struct inode *inode, struct file *file)
{
	struct sudoku_stream *stream = sudoku_stream_open(file->f_cred->euid, role_of(file));

	if (IS_ERR(stream))
		return PTR_ERR(stream);
	file->private_data = stream;
	stream_open(inode, file);		/* it has no position */
	file->f_mode |= FMODE_NOWAIT;		/* read and write heed IOCB_NOWAIT */
	if (!(file->f_mode & FMODE_READ))
		file->f_mode |= FMODE_LSEEK;
	return 0;
}

/*
 * Python's shutil.copyfile() asks a write-only file where it is before it will
 * write() to it. Files that can be read must not answer: bash would read ahead
 * on them, and seek back.
 */
static loff_t sudoku_llseek(struct file *file, loff_t offset, int whence)
{
	return !offset && whence == SEEK_CUR ? 0 : -ESPIPE;
}

/*
 * The input ends here, at the last close of the file. ->flush() would be wrong:
 * it runs at every close, and a shell closes a duplicate before it writes.
 */
static int sudoku_release(struct inode *inode, struct file *file)
{
	sudoku_stream_close(file->private_data);
	return 0;
}

/* Any write may search for long. On -EOPNOTSUPP, io_uring hands it to a thread that can. */
static ssize_t sudoku_write(struct kiocb *iocb, struct iov_iter *from)
{
	struct sudoku_stream *stream = iocb->ki_filp->private_data;

	if (iocb->ki_flags & IOCB_NOWAIT)
		return sudoku_stream_writable(stream) ? -EOPNOTSUPP : -ENOSPC;
	return sudoku_stream_write(stream, from);
}

static ssize_t sudoku_read(struct kiocb *iocb, struct iov_iter *to)
{
	return sudoku_stream_read(iocb->ki_filp->private_data, to, iocb->ki_flags & IOCB_NOWAIT);
}

/* Join the wait queue first and look afterwards, so no change slips between. */
static __poll_t sudoku_poll(struct file *file, poll_table *wait)
{
	struct sudoku_stream *stream = file->private_data;
	__poll_t events = 0;

	poll_wait(file, &stream->wait, wait);
	if (sudoku_stream_readable(stream))
		events |= EPOLLIN | EPOLLRDNORM;
	if (sudoku_stream_writable(stream))
		events |= EPOLLOUT | EPOLLWRNORM;
	return events;
}

static long sudoku_ioctl(struct file *file, unsigned int command, unsigned long argument)
{
	struct sudoku_stream *stream = file->private_data;

	if (command != SUDOKU_IOC_SOLVE)
		return -ENOTTY;
	return sudoku_ioctl_solve((void __user *)argument, &stream->paused_job);
}

/*
 * There is no splice_write on purpose. After a splice that fails with EINVAL,
 * cat tries again with write(), and the text would arrive twice.
 */
static const struct file_operations sudoku_fops = {
	.owner		= THIS_MODULE,	/* an open file keeps the module loaded */
	.open		= sudoku_open,
	.release	= sudoku_release,
	.llseek		= sudoku_llseek,
	.write_iter	= sudoku_write,
	.read_iter	= sudoku_read,
	.poll		= sudoku_poll,
	.unlocked_ioctl	= sudoku_ioctl,
	.compat_ioctl	= compat_ptr_ioctl,
};

static struct miscdevice sudoku_device = {
	.minor	= MISC_DYNAMIC_MINOR,
	.name	= "sudoku",
	.fops	= &sudoku_fops,
	.mode	= 0666,
};

/* kmalloc() cannot use a 32-bit kernel's high memory, so that does not count. */
static unsigned int __init quarter_of_ram_mb(void)
{
	struct sysinfo memory;

	si_meminfo(&memory);
	return DIV_ROUND_UP((memory.totalram - memory.totalhigh) / 4, SZ_1M / PAGE_SIZE);
}

static int __init choose_engine(void)
{
	if (!strcmp(engine_name, "auto")) {
		sudoku_engine = sudoku_fastest(sudoku_engine_get);
		return sudoku_engine ? 0 : -ENOMEM;
	}
	sudoku_engine = sudoku_engine_find(engine_name);
	if (sudoku_engine)
		return 0;
	pr_err("this CPU has no engine \"%s\"; its widest is \"%s\"\n",
	       engine_name, sudoku_engine_get(0)->name);
	return -EINVAL;
}

static int __init sudoku_init(void)
{
	int err = choose_engine();

	if (err)
		return err;
	strscpy(engine_name, sudoku_engine->name, sizeof(engine_name));
	if (!sudoku_total_limit_mb)
		sudoku_total_limit_mb = quarter_of_ram_mb();
	sudoku_stats_init();

	/* This comes last: the device can be opened before the call returns. */
	err = misc_register(&sudoku_device);
	if (err)
		sudoku_stats_exit();
	return err;
}
module_init(sudoku_init);

static void __exit sudoku_exit(void)
{
	misc_deregister(&sudoku_device);
	sudoku_stats_exit();
	sudoku_users_exit();
}
module_exit(sudoku_exit);

MODULE_DESCRIPTION("A sudoku solver behind /dev/sudoku");
MODULE_LICENSE("GPL");
MODULE_VERSION(SUDOKU_VERSION);
