#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# No user can read or change another's answers.
. lib/sudoku.sh

as alice "echo $p1 >$dev"
fails "bob cannot read alice's sheet" "$ENODATA" as bob "cat $dev"
fails "nor can root" "$ENODATA" cat $dev

as bob "echo $p2 >$dev; echo $p3 >>$dev"
is "bob has a sheet of his own" "$(as bob "cat $dev")" "$s2$nl$s3"
is "and alice still has hers" "$(as alice "cat $dev")" "$s1"

as bob ": >$dev"
: >$dev
is "nobody else can free it" "$(as alice "cat $dev")" "$s1"

if [[ ${TEST_KERNEL-} ]]; then
	fails "sudo tee and a plain cat are two users" "$ENODATA" \
		as bob "echo $p2 | sudo tee $dev; cat $dev"
	is "sudo cat sees what sudo tee wrote" "$(as bob "sudo cat $dev")" "$s2"
else
	skip "sudo tee and sudo cat" "only in the harness's VM may any user run sudo"
fi

as alice "echo $p3" >$dev
is "the sheet is the opener's, whoever writes" "$(cat $dev)" "$s3"
is "and whoever reads" "$(as alice cat <$dev)" "$s3"
is "which leaves the writer's alone" "$(as alice "cat $dev")" "$s1"

if unshare --user true 2>/dev/null; then
	is "root in alice's user namespace is still alice" "$(as alice "unshare -r cat $dev")" "$s1"
else
	skip "root in alice's user namespace is still alice" "no user namespaces"
fi

done_testing
