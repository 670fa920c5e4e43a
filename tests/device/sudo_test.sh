#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# After "sudo tee", a plain "cat" must not print an older answer. This takes the real sudo,
# which forks, and which at a terminal puts one more process in between.
# test-kernels: 6.12
# test-packages: sudo bsdutils
. lib/sudoku.sh

if [[ ! ${TEST_KERNEL-} ]]; then
	echo "1..0 # SKIP only in the harness's VM may a test change sudo's settings"
	exit
elif [[ ! -e /proc/net ]]; then
	echo "1..0 # SKIP sudo opens an audit socket, and this kernel has no sockets"
	exit
fi

sudo=/usr/bin/sudo
chmod 4755 $sudo
mkdir -p /etc/pam.d
lines {auth,account,session}' required pam_permit.so' >/etc/pam.d/sudo
lines 'Defaults !fqdn, use_pty' 'ALL ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers
chmod 440 /etc/sudoers

tee="echo $p2 | $sudo tee $dev >/dev/null"
for first in "echo $p1 >$dev; cat $dev >/dev/null" "echo $p1 >$dev" "echo $p1 | cat >$dev"; do
	fails "cat fails after: ${first/$p1/puzzle}; sudo tee" "$ENODATA" \
		as alice "$first; $tee; cat $dev"
done
fails "and goes on failing" "$ENODATA" as alice "cat $dev"
is "root's answer stays root's" "$(as alice "$sudo cat $dev")" "$s2"
is "the user's next write is read again" "$(as alice "$tee; echo $p3 >$dev; cat $dev")" "$s3"
fails "sudo tee -a is the same" "$ENODATA" as alice "echo $p2 | $sudo tee -a $dev; cat $dev"
fails "and so is sudo to another user" "$ENODATA" \
	as alice "echo $p1 >$dev; echo $p2 | $sudo -u bob tee $dev; cat $dev"
like "also at a terminal" \
	"$(as alice "SHELL=/bin/bash script -qc 'echo $p1 >$dev; $tee; cat $dev; :' /dev/null")" \
	".*$ENODATA.*"

as alice "echo $p1 >$dev"
put "$p2"
as bob "$tee"
is "root's other writes leave her sheet alone" "$(as alice "cat $dev")" "$s1"
is "and so does sudo cat" "$(as alice "$sudo cat $dev >/dev/null; cat $dev")" "$s1"

done_testing
