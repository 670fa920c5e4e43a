// SPDX-License-Identifier: GPL-2.0

#include <linux/module.h>
#include <media/v4l2-dev.h>

static int __init video_init(void)
{
	video_device_release(video_device_alloc());
	return 0;
}
module_init(video_init);

MODULE_DESCRIPTION("Needs a module that the cloud kernel lacks");
MODULE_LICENSE("GPL");
