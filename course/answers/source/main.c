// SPDX-License-Identifier: GPL-2.0
#if UNTIL(1)
/* A module that counts the givens of a puzzle. */
#elif UNTIL(2)
/* /dev/sudoku: read it, and get a puzzle. */
#elif UNTIL(3)
/* /dev/sudoku: write 81 digits to it, and read them back. */
#else
/* /dev/sudoku: write 81 digits to it, with 0 for an empty cell, and read the solution. */
#endif

#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#if FROM(12)
#include <linux/cdev.h>
#endif
#include <linux/ctype.h>
#if FROM(12)
#include <linux/device.h>
#endif
#if FROM(2)
#include <linux/fs.h>
#if FROM(7)
#include <linux/kref.h>
#endif
#include <linux/miscdevice.h>
#endif
#if FROM(11)
#include <linux/mm.h>
#endif
#include <linux/module.h>
#if FROM(3)
#include <linux/mutex.h>
#endif
#if FROM(9)
#include <linux/poll.h>
#endif
#if FROM(12)
#include <linux/proc_fs.h>
#endif
#if FROM(8)
#include <linux/sched/signal.h>
#endif
#if FROM(12)
#include <linux/seq_file.h>
#endif
#if FROM(6)
#include <linux/slab.h>
#endif
#if FROM(10)
#include <linux/spinlock.h>
#endif
#include <linux/string.h>
#if FROM(10)
#include <linux/timer.h>
#endif
#if FROM(2)
#include <linux/uaccess.h>
#endif
#if FROM(9)
#include <linux/workqueue.h>
#endif

#if UNTIL(3)
#define CELLS 81
#else
#include "solver.h"
#endif
#if FROM(11)
#include "sudoku_ioctl.h"
#endif

static char *puzzle =
	"530070000600195000098000060800060003400803001700020006060000280000419005000080079";
module_param(puzzle, charp, 0444);
MODULE_PARM_DESC(puzzle, "81 digits, with 0 for an empty cell");

#if FROM(10)
static unsigned int deadline_ms = 60000;
module_param(deadline_ms, uint, 0644);
MODULE_PARM_DESC(deadline_ms, "How long a search may take, in milliseconds");

#endif
#if FROM(12)
#define MAX_DEVICES 8

static unsigned int devices = 2;
module_param(devices, uint, 0444);
MODULE_PARM_DESC(devices, "How many numbered devices there are, from 1 to 8");

#endif
/* Returns false if the text has anything but digits. */
static bool parse(const char *text, size_t len, u8 *cell)
{
	for (size_t i = 0; i < len; i++) {
		if (!isdigit(text[i]))
			return false;
		cell[i] = text[i] - '0';
	}
	return true;
}

#if FROM(2)
/* What a read returns. */
struct answer {
	char text[CELLS + 1];
	size_t len;
};

static void answer_grid(struct answer *answer, const u8 *cell)
{
	for (int i = 0; i < CELLS; i++)
		answer->text[i] = '0' + cell[i];
	answer->text[CELLS] = '\n';
	answer->len = CELLS + 1;
}

#endif
#if FROM(4)
static void answer_word(struct answer *answer, const char *word)
{
	answer->len = scnprintf(answer->text, sizeof(answer->text), "%s\n", word);
}

#endif
#if FROM(2)
static ssize_t answer_read(const struct answer *answer, char __user *buf, size_t count, loff_t *pos)
{
#if UNTIL(2)
	if (*pos >= answer->len)
		return 0;
	count = min_t(size_t, count, answer->len - *pos);
	if (copy_to_user(buf, answer->text + *pos, count))
		return -EFAULT;
	*pos += count;
	return count;
#else
	return simple_read_from_buffer(buf, count, pos, answer->text, answer->len);
#endif
}

#endif
#if FROM(3)
/* A puzzle on its way in. It may take any number of writes. */
struct line {
	u8 cell[CELLS];
	size_t len;
};

/* Takes bytes up to the end of the puzzle, and returns how many. The caller sends the rest anew. */
static ssize_t line_add(struct line *line, const char __user *buf, size_t count)
{
	char text[CELLS];

	count = min(count, CELLS - line->len);
	if (!count)
		return 0;
	if (copy_from_user(text, buf, count))
		return -EFAULT;
	if (!line->len && text[0] == '\n')
		return 1;
	if (!parse(text, count, line->cell + line->len)) {
		line->len = 0;
		return -EINVAL;
	}
	line->len += count;
	return count;
}

#endif
#if FROM(4)
#if UNTIL(8)
#if UNTIL(7)
static void solve(const u8 *cell, struct answer *answer)
#else
static int solve(const u8 *cell, struct answer *answer)
#endif
{
	enum solver_state state;
	struct solver solver;

	solver_start(&solver, cell);
	do {
#if FROM(8)
		if (signal_pending(current))
			return -ERESTARTSYS;
		cond_resched();
#endif
		state = solver_step(&solver);
	} while (state == SOLVER_BUSY);

	if (state == SOLVER_SOLVED)
		answer_grid(answer, solver.cell);
	else
		answer_word(answer, "unsolvable");
#if FROM(8)
	return 0;
#endif
}

#endif
#endif
#if FROM(9)
#if UNTIL(10)
enum sudoku_state {
	SUDOKU_IDLE,
	SUDOKU_BUSY,
	SUDOKU_SOLVED,
	SUDOKU_UNSOLVABLE,
#if FROM(10)
	SUDOKU_TIMEOUT,
#endif
};

#endif
#endif
#if FROM(12)
/* One device. Board 0 is /dev/sudoku, and each of the others has its minor number. */
static struct board {
	struct job *latest;
	atomic_t ended[SUDOKU_TIMEOUT + 1];	/* the searches, by how they did */
} boards[1 + MAX_DEVICES];

#endif
#if FROM(7)
#if UNTIL(8)
/* A puzzle's answer. It does not change once it is shared, so reading it needs no lock. */
#else
/* A puzzle and its search. The answer is written once, and may be read when it is not busy. */
#endif
struct job {
	struct kref ref;
	struct answer answer;
#if FROM(9)
	enum sudoku_state state;
#if UNTIL(10)
	u8 cell[CELLS];
#else
	u8 *cell;			/* a page of its own, since users can map it */
	unsigned long steps;
#endif
	struct work_struct work;	/* holds no reference: job_release() waits for it */
	bool abandoned;
#endif
#if FROM(10)
	struct timer_list deadline;	/* likewise */
	spinlock_t lock;		/* lets only one of those two end the job */
#endif
#if FROM(12)
	struct board *board;
#endif
};

#if FROM(9)
static struct workqueue_struct *searches;
/* Not in the job: epoll stays on a wait queue while its file moves on to other jobs. */
static DECLARE_WAIT_QUEUE_HEAD(job_ended);

static enum sudoku_state job_state(struct job *job)
{
	/* Pairs with job_end(): whoever sees the new state sees the answer too. */
	return smp_load_acquire(&job->state);
}

static void job_end(struct job *job, enum sudoku_state state, const u8 *solution)
{
#if FROM(10)
	/* The timer runs in a softirq, which must not interrupt the holder of this lock. */
	spin_lock_bh(&job->lock);
	if (job->state != SUDOKU_BUSY) {
		spin_unlock_bh(&job->lock);
		return;
	}
#endif
	if (state == SUDOKU_SOLVED) {
#if FROM(11)
		memcpy(job->cell, solution, CELLS);
#endif
		answer_grid(&job->answer, solution);
	} else {
#if UNTIL(9)
		answer_word(&job->answer, "unsolvable");
#else
		answer_word(&job->answer, state == SUDOKU_TIMEOUT ? "timeout" : "unsolvable");
#endif
	}
#if FROM(12)
	atomic_inc(&job->board->ended[state]);
#endif
	/* Pairs with job_state(). */
	smp_store_release(&job->state, state);
#if FROM(10)
	spin_unlock_bh(&job->lock);
#endif
	wake_up_interruptible(&job_ended);
}

static void job_search(struct work_struct *work)
{
	struct job *job = container_of(work, struct job, work);
	enum solver_state state;
	struct solver solver;

	solver_start(&solver, job->cell);
	do {
#if UNTIL(9)
		if (READ_ONCE(job->abandoned))
#else
		if (READ_ONCE(job->abandoned) || job_state(job) != SUDOKU_BUSY)
#endif
			return;
		cond_resched();
		state = solver_step(&solver);
#if FROM(11)
		WRITE_ONCE(job->steps, job->steps + 1);
#endif
	} while (state == SOLVER_BUSY);

	job_end(job, state == SOLVER_SOLVED ? SUDOKU_SOLVED : SUDOKU_UNSOLVABLE, solver.cell);
}

#endif
#if FROM(10)
static void job_time_out(struct timer_list *timer)
{
	job_end(container_of(timer, struct job, deadline), SUDOKU_TIMEOUT, NULL);
}

#endif
/* Returns a job with one reference, whose answer so far is the puzzle itself. */
static struct job *job_create(const u8 *cell)
{
	struct job *job = kzalloc(sizeof(*job), GFP_KERNEL_ACCOUNT);

	if (!job)
		return NULL;
#if FROM(11)
	job->cell = (u8 *)get_zeroed_page(GFP_KERNEL_ACCOUNT);
	if (!job->cell) {
		kfree(job);
		return NULL;
	}
#endif
	kref_init(&job->ref);
	answer_grid(&job->answer, cell);
#if FROM(9)
	memcpy(job->cell, cell, CELLS);
	INIT_WORK(&job->work, job_search);
#endif
#if FROM(10)
	timer_setup(&job->deadline, job_time_out, 0);
	spin_lock_init(&job->lock);
#endif
	return job;
}

static void job_release(struct kref *ref)
{
	struct job *job = container_of(ref, struct job, ref);

#if FROM(9)
	WRITE_ONCE(job->abandoned, true);
	cancel_work_sync(&job->work);
#endif
#if FROM(10)
	timer_delete_sync(&job->deadline);
#endif
#if FROM(11)
	free_page((unsigned long)job->cell);	/* each mapping has a reference of its own */
#endif
	kfree(job);
}

static struct job *job_get(struct job *job)
{
	kref_get(&job->ref);
	return job;
}

#if FROM(9)
/* It can sleep until the search has stopped. */
#endif
static void job_put(struct job *job)
{
	kref_put(&job->ref, job_release);
}

#endif
#if FROM(6)
/* An open file. */
struct client {
#if FROM(7)
	struct mutex write_lock;	/* threads can share a file, and so its line */
#endif
	struct line line;
#if UNTIL(6)
	struct answer answer;
#else
	struct job *job;		/* the one that it reads */
#endif
#if FROM(12)
	struct board *board;
#endif
};

#endif
#if FROM(7)
/*
 * Guards every pointer to a job that another task can replace. It is taken inside
 * write_lock, and is never held over a search or a copy to or from user space.
 */
static DEFINE_MUTEX(jobs_lock);
#if UNTIL(11)
static struct job *latest;
#endif

/* Returns a reference to the job that @place points at. */
static struct job *job_at(struct job **place)
{
	struct job *job;

	mutex_lock(&jobs_lock);
	job = job_get(*place);
	mutex_unlock(&jobs_lock);
	return job;
}

static void job_replace(struct job **place, struct job *job)
{
	job_get(job);
	mutex_lock(&jobs_lock);
	swap(*place, job);
	mutex_unlock(&jobs_lock);
	job_put(job);
}

#if UNTIL(9)
static int submit(struct client *client, const u8 *cell)
#else
static int submit(struct client *client, const u8 *cell, unsigned int ms)
#endif
{
	struct job *job = job_create(cell);

	if (!job)
		return -ENOMEM;
#if UNTIL(7)
	solve(cell, &job->answer);
#elif UNTIL(8)
	if (solve(cell, &job->answer)) {
		job_put(job);
		return -ERESTARTSYS;
	}
#else
#if FROM(12)
	job->board = client->board;
#endif
	job->state = SUDOKU_BUSY;
#if FROM(10)
	mod_timer(&job->deadline, jiffies + msecs_to_jiffies(ms));
#endif
	queue_work(searches, &job->work);
#endif

	job_replace(&client->job, job);
#if UNTIL(11)
	job_replace(&latest, job);
#else
	job_replace(&client->board->latest, job);
#endif
#if FROM(9)
	/* If it has ended already, a poller of this file was woken too soon. */
	wake_up_interruptible(&job_ended);
#endif
	job_put(job);
	return 0;
}

#elif FROM(3)
/* Any number of tasks can be in the driver at once. This lets in one at a time. */
static DEFINE_MUTEX(lock);
#if UNTIL(5)
static struct line line;
#endif
static struct answer latest;

#elif FROM(2)
static struct answer latest;

#endif
#if FROM(6)
static int sudoku_open(struct inode *inode, struct file *file)
{
	struct client *client = kzalloc(sizeof(*client), GFP_KERNEL_ACCOUNT);

	if (!client)
		return -ENOMEM;
#if UNTIL(6)
	mutex_lock(&lock);
	client->answer = latest;
	mutex_unlock(&lock);
#else
	mutex_init(&client->write_lock);
#if UNTIL(11)
	client->job = job_at(&latest);
#else
	client->board = &boards[imajor(inode) == MISC_MAJOR ? 0 : iminor(inode)];
	client->job = job_at(&client->board->latest);
#endif
#endif
	file->private_data = client;
	return 0;
}

static int sudoku_release(struct inode *inode, struct file *file)
{
	struct client *client = file->private_data;

#if FROM(7)
	job_put(client->job);
	mutex_destroy(&client->write_lock);
#endif
	kfree(client);
	return 0;
}

#elif FROM(3)
static int sudoku_open(struct inode *inode, struct file *file)
{
	/* An earlier writer may have left half a puzzle. */
	if (file->f_mode & FMODE_WRITE) {
		mutex_lock(&lock);
		line.len = 0;
		mutex_unlock(&lock);
	}
	return 0;
}

#endif
#if FROM(3)
static ssize_t sudoku_write(struct file *file, const char __user *buf, size_t count, loff_t *pos)
{
#if FROM(6)
	struct client *client = file->private_data;
#endif
	ssize_t ret;

#if UNTIL(5)
	mutex_lock(&lock);
	ret = line_add(&line, buf, count);
	if (line.len == CELLS) {
#if UNTIL(3)
		answer_grid(&latest, line.cell);
#else
		solve(line.cell, &latest);
#endif
		line.len = 0;
	}
	mutex_unlock(&lock);
#elif UNTIL(6)
	mutex_lock(&lock);
	ret = line_add(&client->line, buf, count);
	if (client->line.len == CELLS) {
		solve(client->line.cell, &client->answer);
		latest = client->answer;
		client->line.len = 0;
		*pos = 0;
	}
	mutex_unlock(&lock);
#else
#if UNTIL(7)
	mutex_lock(&client->write_lock);
#else
	if (mutex_lock_interruptible(&client->write_lock))
		return -ERESTARTSYS;
#endif
	ret = line_add(&client->line, buf, count);
	if (client->line.len == CELLS) {
#if UNTIL(9)
		int err = submit(client, client->line.cell);
#else
		int err = submit(client, client->line.cell, READ_ONCE(deadline_ms));
#endif

		if (err) {
			/* A write that fails has taken nothing, so these bytes will come again. */
			client->line.len -= ret;
			ret = err;
		} else {
			client->line.len = 0;
			*pos = 0;
		}
	}
	mutex_unlock(&client->write_lock);
#endif
	return ret;
}

#endif
#if FROM(2)
static ssize_t sudoku_read(struct file *file, char __user *buf, size_t count, loff_t *pos)
{
#if UNTIL(2)
	return answer_read(&latest, buf, count, pos);
#else
#if FROM(6)
	struct client *client = file->private_data;
#endif
#if FROM(7)
	struct job *job = job_at(&client->job);
#endif
	ssize_t ret;

#if UNTIL(6)
	mutex_lock(&lock);
#if UNTIL(5)
	ret = answer_read(&latest, buf, count, pos);
#else
	ret = answer_read(&client->answer, buf, count, pos);
#endif
	mutex_unlock(&lock);
#else
#if UNTIL(8)
	ret = answer_read(&job->answer, buf, count, pos);
#else
	if (file->f_flags & O_NONBLOCK)
		ret = job_state(job) == SUDOKU_BUSY ? -EAGAIN : 0;
	else
		ret = wait_event_interruptible(job_ended, job_state(job) != SUDOKU_BUSY);
	if (!ret)
		ret = answer_read(&job->answer, buf, count, pos);
#endif
	job_put(job);
#endif
	return ret;
#endif
}

#endif
#if FROM(9)
static __poll_t sudoku_poll(struct file *file, poll_table *wait)
{
	struct client *client = file->private_data;
	__poll_t ready = EPOLLOUT | EPOLLWRNORM;
	struct job *job;

	/* Join the queue before looking, or a wake-up in between would be lost. */
	poll_wait(file, &job_ended, wait);
	job = job_at(&client->job);
	if (job_state(job) != SUDOKU_BUSY)
		ready |= EPOLLIN | EPOLLRDNORM;
	job_put(job);
	return ready;
}

#endif
#if FROM(11)
static int ioctl_submit(struct client *client, const struct sudoku_request __user *from)
{
	struct sudoku_request request;
	u8 cell[CELLS];

	if (copy_from_user(&request, from, sizeof(request)))
		return -EFAULT;
	if (request.flags)
		return -EINVAL;
	if (copy_from_user(cell, u64_to_user_ptr(request.cells), CELLS))
		return -EFAULT;
	for (int i = 0; i < CELLS; i++)
		if (cell[i] > 9)
			return -EINVAL;
	return submit(client, cell, request.deadline_ms ?: READ_ONCE(deadline_ms));
}

static int ioctl_status(struct client *client, struct sudoku_status __user *to)
{
	struct job *job = job_at(&client->job);
	struct sudoku_status status = {};

	status.state = job_state(job);
	status.steps = READ_ONCE(job->steps);
	job_put(job);
	return copy_to_user(to, &status, sizeof(status)) ? -EFAULT : 0;
}

static long sudoku_ioctl(struct file *file, unsigned int command, unsigned long argument)
{
	switch (command) {
	case SUDOKU_SUBMIT:
		if (!(file->f_mode & FMODE_WRITE))
			return -EBADF;
		return ioctl_submit(file->private_data, (void __user *)argument);
	case SUDOKU_STATUS:
		return ioctl_status(file->private_data, (void __user *)argument);
	default:
		return -ENOTTY;
	}
}

/* The caller holds mmap_lock, which a fault in write() takes inside write_lock. So not that. */
static int sudoku_mmap(struct file *file, struct vm_area_struct *vma)
{
	struct client *client = file->private_data;
	struct job *job;
	int err;

	if (vma->vm_pgoff || vma_pages(vma) != 1)
		return -EINVAL;
	/* VM_WRITE is not enough, as mprotect() could add it later. */
	if (vma->vm_flags & VM_MAYWRITE)
		return -EACCES;
	job = job_at(&client->job);
	err = vm_insert_page(vma, vma->vm_start, virt_to_page(job->cell));
	job_put(job);
	return err;
}

#endif
#if FROM(2)
static const struct file_operations sudoku_fops = {
	.owner = THIS_MODULE,
#if FROM(3)
	.open = sudoku_open,
#endif
#if FROM(6)
	.release = sudoku_release,
#endif
#if FROM(3)
	.write = sudoku_write,
#endif
	.read = sudoku_read,
#if FROM(9)
	.poll = sudoku_poll,
#endif
#if FROM(11)
	.unlocked_ioctl = sudoku_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
	.mmap = sudoku_mmap,
#endif
};

static struct miscdevice sudoku_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "sudoku",
	.fops = &sudoku_fops,
	.mode = 0666,
};

#endif
#if FROM(12)
static ssize_t show_ended(struct device *device, enum sudoku_state state, char *buf)
{
	struct board *board = dev_get_drvdata(device);

	return sysfs_emit(buf, "%u\n", atomic_read(&board->ended[state]));
}

static ssize_t solved_show(struct device *device, struct device_attribute *attr, char *buf)
{
	return show_ended(device, SUDOKU_SOLVED, buf);
}
static DEVICE_ATTR_RO(solved);

static ssize_t unsolvable_show(struct device *device, struct device_attribute *attr, char *buf)
{
	return show_ended(device, SUDOKU_UNSOLVABLE, buf);
}
static DEVICE_ATTR_RO(unsolvable);

static ssize_t timeouts_show(struct device *device, struct device_attribute *attr, char *buf)
{
	return show_ended(device, SUDOKU_TIMEOUT, buf);
}
static DEVICE_ATTR_RO(timeouts);

static struct attribute *board_attrs[] = {
	&dev_attr_solved.attr,
	&dev_attr_unsolvable.attr,
	&dev_attr_timeouts.attr,
	NULL
};
ATTRIBUTE_GROUPS(board);

static struct class board_class = {
	.name = "sudoku",
	.dev_groups = board_groups,
};

static int summary_show(struct seq_file *seq, void *unused)
{
	for (unsigned int n = 1; n <= devices; n++)
		seq_printf(seq, "sudoku%u %u %u %u\n", n,
			   atomic_read(&boards[n].ended[SUDOKU_SOLVED]),
			   atomic_read(&boards[n].ended[SUDOKU_UNSOLVABLE]),
			   atomic_read(&boards[n].ended[SUDOKU_TIMEOUT]));
	return 0;
}

static struct cdev board_cdev;
static dev_t first_number;

static void destroy_devices(unsigned int count)
{
	for (unsigned int n = 1; n <= count; n++)
		device_destroy(&board_class, MKDEV(MAJOR(first_number), n));
}

static int __init boards_register(void)
{
	unsigned int n;
	int err;

	err = alloc_chrdev_region(&first_number, 1, devices, "sudoku");
	if (err)
		return err;
	cdev_init(&board_cdev, &sudoku_fops);
	board_cdev.owner = THIS_MODULE;
	err = cdev_add(&board_cdev, first_number, devices);
	if (err)
		goto free_numbers;
	err = class_register(&board_class);
	if (err)
		goto delete_cdev;
	for (n = 1; n <= devices; n++) {
		err = PTR_ERR_OR_ZERO(device_create(&board_class, NULL,
						    MKDEV(MAJOR(first_number), n), &boards[n],
						    "sudoku%u", n));
		if (err)
			goto delete_devices;
	}
	if (proc_create_single("sudoku", 0444, NULL, summary_show))
		return 0;
	err = -ENOMEM;

delete_devices:
	destroy_devices(n - 1);
	class_unregister(&board_class);
delete_cdev:
	cdev_del(&board_cdev);
free_numbers:
	unregister_chrdev_region(first_number, devices);
	return err;
}

static void boards_unregister(void)
{
	remove_proc_entry("sudoku", NULL);
	destroy_devices(devices);
	class_unregister(&board_class);
	cdev_del(&board_cdev);
	unregister_chrdev_region(first_number, devices);
}

static void boards_put_jobs(void)
{
	for (unsigned int n = 0; n <= devices; n++)
		job_put(boards[n].latest);
}

#endif
static int __init sudoku_init(void)
{
	unsigned int givens = 0;
	u8 cell[CELLS];
#if FROM(2)
	int err;
#endif

	if (strlen(puzzle) != CELLS || !parse(puzzle, CELLS, cell)) {
		pr_err("puzzle must be %d digits\n", CELLS);
		return -EINVAL;
	}
#if FROM(12)
	if (devices < 1 || devices > MAX_DEVICES) {
		pr_err("devices must be from 1 to %d\n", MAX_DEVICES);
		return -EINVAL;
	}
#endif

#if FROM(2)
#if UNTIL(6)
	answer_grid(&latest, cell);
#elif UNTIL(11)
	latest = job_create(cell);
	if (!latest)
		return -ENOMEM;
#else
	boards[0].latest = job_create(cell);
	if (!boards[0].latest)
		return -ENOMEM;
	for (unsigned int n = 1; n <= devices; n++)
		boards[n].latest = job_get(boards[0].latest);
#endif
#if FROM(9)
	/* Unbound, so that a long search holds up no other work on its CPU. */
	searches = alloc_workqueue("sudoku", WQ_UNBOUND, 0);
	if (!searches) {
		err = -ENOMEM;
		goto put_jobs;
	}
#endif
	/* A device can be opened as soon as it is registered, so this comes last. */
#if FROM(12)
	err = boards_register();
	if (err)
		goto destroy_queue;
#endif
	err = misc_register(&sudoku_device);
	if (err)
#if UNTIL(6)
		return err;
#elif UNTIL(8)
		goto put_jobs;
#elif UNTIL(11)
		goto destroy_queue;
#else
		goto unregister_boards;
#endif

#endif
	for (int i = 0; i < CELLS; i++)
		givens += cell[i] != 0;
	pr_info("loaded with %u givens\n", givens);
	return 0;
#if FROM(7)

#if FROM(12)
unregister_boards:
	boards_unregister();
#endif
#if FROM(9)
destroy_queue:
	destroy_workqueue(searches);
#endif
put_jobs:
#if UNTIL(11)
	job_put(latest);
#else
	boards_put_jobs();
#endif
	return err;
#endif
}
module_init(sudoku_init);

static void __exit sudoku_exit(void)
{
#if FROM(2)
	misc_deregister(&sudoku_device);
#endif
#if FROM(12)
	boards_unregister();
#endif
#if FROM(9)
	/* This stops the last search, for which destroy_workqueue() would wait. */
#endif
#if FROM(12)
	boards_put_jobs();
#elif FROM(7)
	job_put(latest);
#endif
#if FROM(9)
	destroy_workqueue(searches);
#endif
	pr_info("unloaded\n");
}
module_exit(sudoku_exit);

MODULE_DESCRIPTION("A sudoku solver");
MODULE_LICENSE("GPL");
