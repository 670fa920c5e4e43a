#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The stress program at length, on the kernels that notice the most.
# test-long: yes
# test-kernels: debug kcsan
# test-programs: tests/device/stress_test.c
# test-timeout: 1800

if [[ $TEST_KERNEL == debug ]]; then
	stress_test 600
else
	stress_test 180
fi
