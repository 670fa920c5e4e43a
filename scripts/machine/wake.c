// SPDX-License-Identifier: GPL-2.0
/*
 * A guest is saved while it waits in this program, and restored many times. Each copy
 * must get the true time, and random numbers of its own. The other end is boot.py.
 */

#include <err.h>
#include <fcntl.h>
#include <linux/random.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

int main(void)
{
	struct {
		int64_t seconds, nanoseconds;
		char seed[32];
	} news;
	int random = open("/dev/urandom", O_WRONLY);
	int seed_bits = 8 * sizeof(news.seed);
	struct timespec now;

	if (write(0, "ready", 5) != 5 || read(0, &news, sizeof(news)) != sizeof(news))
		err(1, "the host");

	now.tv_sec = news.seconds;
	now.tv_nsec = news.nanoseconds;
	if (clock_settime(CLOCK_REALTIME, &now))
		err(1, "the clock");

	/*
	 * A write only stirs the pool. Counting its bits starts the generator, which on a CPU
	 * without RDRAND is still waiting for a seed. The last call makes it draw from the pool.
	 */
	if (write(random, news.seed, sizeof(news.seed)) < 0 ||
	    ioctl(random, RNDADDTOENTCNT, &seed_bits) || ioctl(random, RNDRESEEDCRNG))
		err(1, "the random seed");
	if (write(0, "awake", 5) != 5)
		err(1, "the host");

	/* The job follows. Its unpacker has nothing to say but a count of blocks. */
	close(2);
	execl("/bin/busybox", "cpio", "-iu", NULL);
	return 1;
}
