# SPDX-License-Identifier: GPL-2.0
obj-m += hello.o

KDIR ?= /lib/modules/$(shell uname -r)/build

modules clean:
	$(MAKE) -C $(KDIR) M=$(CURDIR) $@
