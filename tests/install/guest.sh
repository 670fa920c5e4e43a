#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The first process of the throwaway Debian VM. It installs, uses and removes
# the packages, and then a clone. Each test starts where the last one left off.
# shellcheck disable=SC2317 # the tests are called by name

if [[ $$ != 1 || $0 != /srv/test/guest.sh ]]; then
	echo "This script is only for the inside of the VM of 'make test-install'." >&2
	exit 1
fi

export PATH=/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin HOME=/root LANG=C.UTF-8
export DEBIAN_FRONTEND=noninteractive

puzzle=060000080000409006705000400002790004000000000800002165300020000050900000609873000
solution=964217583183459726725638419512796834436185972897342165371524698258961347649873251
clone="/home/user/my projects/sudoku"
release=$(uname -r)

# Runs a command line as an ordinary user, in the clone once there is one.
as_user()
{
	(cd "$clone" 2>/dev/null || cd /home/user && sudo -u user bash -ec "$1")
}

prints()
{
	[[ $(as_user "$2") == "$1" ]]
}

fails_with()
{
	local output

	if output=$(as_user "$2" 2>&1); then
		return 1
	fi
	[[ $output == *"$1"* ]]
}

# Every file but logs, caches, package lists and the key that DKMS makes itself.
list_files()
{
	find / -xdev -regextype egrep \
		-regex '/(home|root|srv|tmp|var/(cache|log|lib/(apt|dkms/mok.*|sudo)))' -prune -o \
		\( ! -type d -o -name '*sudoku*' \) ! -path '/var/lib/dpkg/*-old' -print | sort
}

nothing_is_left()
{
	list_files | diff /tmp/files -
	fails_with "not found" "sudo modprobe sudoku"
	[[ ! -e /dev/sudoku && -z $(dkms status) ]]
}

a_user_solves_a_puzzle()
{
	[[ $(stat -c %a /dev/sudoku) == 666 ]]
	prints "$solution" "echo $puzzle >/dev/sudoku; cat /dev/sudoku"
	prints "$solution" "sudokuctl solve $puzzle"
}

the_manual_pages_and_header_are_found()
{
	as_user "man 4 sudoku" | grep -w SUDOKU_IOC_SOLVE
	as_user "man 1 sudokuctl" | grep -w generate
	as_user "echo 'struct sudoku_job job;' | gcc -fsyntax-only -include linux/sudoku.h -xc -"
}

# Prints what Tab offers after these words, split as bash splits them.
offers()
{
	bash -c '
		. /usr/share/bash-completion/bash_completion
		_completion_loader sudokuctl
		COMP_WORDS=(sudokuctl "$@") COMP_CWORD=$#
		COMP_LINE=${COMP_WORDS[*]}
		COMP_LINE=${COMP_LINE// = /=} COMP_POINT=${#COMP_LINE}
		_sudokuctl sudokuctl 2>/dev/null
		echo "${COMPREPLY[*]}"' - "$@"
}

bash_completes()
{
	[[ $(offers c) == "count check" ]]
	[[ $(offers count --l) == "--local --limit" ]]
	[[ $(offers solve --li) == "" ]]
	[[ $(offers generate --difficulty = h) == hard ]]
	[[ $(offers print --t) == "--text --title" ]]
	[[ $(offers generate --s) == "--seed --symmetry" ]]
	[[ $(offers generate --symmetry = r) == "rotate180 rotate90" ]]
	[[ $(offers solve /etc/passw) == */etc/passwd* ]]
	[[ $(offers solve -j /etc/passw) == "" ]]
}

apt_installs_and_dkms_builds()
{
	apt-get install -y /srv/test/*.deb
	dkms status sudoku | grep "$release.*: installed"
}

sudokuctl_says_how_to_load_the_module()
{
	fails_with "sudo modprobe sudoku" "sudokuctl solve $puzzle"
}

modprobe_loads_the_module()
{
	modprobe sudoku
	udevadm settle
	[[ -c /dev/sudoku ]]
}

the_udev_rule_keeps_the_device_for_a_group()
{
	groupadd --system sudoku
	cp /usr/share/doc/sudokuctl/examples/60-sudoku.rules /etc/udev/rules.d/
	udevadm control --reload
	udevadm trigger --sysname-match=sudoku --settle
	[[ $(stat -c '%G %a' /dev/sudoku) == "sudoku 660" ]]
	fails_with "kept for a group" "sudokuctl solve $puzzle"
	usermod --append --groups sudoku user
	prints "$solution" "sudokuctl solve $puzzle"

	rm /etc/udev/rules.d/60-sudoku.rules
	udevadm control --reload
	groupdel sudoku
}

apt_removes_the_packages()
{
	modprobe -r sudoku
	apt-get purge -y sudoku-dkms sudokuctl
}

git_clones_into_a_path_with_a_space()
{
	chown -R user: /srv/test/sudoku.git
	as_user "git clone file:///srv/test/sudoku.git '$clone'"
}

make_names_missing_headers()
{
	mv "/lib/modules/$release/build" /tmp/build
	trap 'mv /tmp/build "/lib/modules/$release/build"' EXIT
	fails_with "linux-headers" "make"
	fails_with "linux-headers" "sudo make install"
}

make_builds_the_tool()
{
	as_user "make tools"
	prints "sudokuctl $(<"$clone/VERSION")" "build/sudokuctl --version"
}

sudo_make_builds_and_loads_nothing()
{
	as_user "sudo make -j$(nproc)"
	[[ -s $clone/sudoku.ko && ! -e /sys/module/sudoku ]]
	chown -R user: "$clone"
}

install_and_uninstall_honour_destdir_and_prefix()
{
	local where="DESTDIR='/tmp/a stage' PREFIX=/opt/x"

	as_user "make install $where"
	diff - <(cd "/tmp/a stage" && find . -type f -printf '%m %P\n' | sort -k2) <<-END
		644 lib/modules/$release/updates/sudoku.ko
		755 opt/x/bin/sudokuctl
		644 opt/x/include/linux/sudoku.h
		644 opt/x/share/bash-completion/completions/sudokuctl
		644 opt/x/share/doc/sudokuctl/device.md
		644 opt/x/share/doc/sudokuctl/examples/60-sudoku.rules
		644 opt/x/share/doc/sudokuctl/install.md
		644 opt/x/share/doc/sudokuctl/players.md
		644 opt/x/share/doc/sudokuctl/sudokuctl.md
		644 opt/x/share/man/man1/sudokuctl.1
		644 opt/x/share/man/man4/sudoku.4
	END
	list_files | diff /tmp/files -
	as_user "make uninstall $where"
	[[ -z $(find "/tmp/a stage" ! -type d -o -name '*sudoku*') ]]
}

install_asks_for_sudo()
{
	fails_with "Use sudo" "make install"
}

# The steps of docs/install.md, but for enrolling the key, which needs firmware.
the_module_can_be_signed()
{
	as_user "openssl req -new -x509 -newkey rsa:2048 -nodes -days 36500 \
		-subj '/CN=Module signing/' -keyout ~/MOK.key -outform DER -out ~/MOK.der
		/lib/modules/$release/build/scripts/sign-file sha256 ~/MOK.key ~/MOK.der sudoku.ko"
}

sudo_make_install_keeps_the_signature_and_loads_nothing()
{
	as_user "sudo make install"
	[[ $(modinfo -F signer sudoku) == "Module signing" && ! -e /sys/module/sudoku ]]
}

unload_names_a_device_in_use()
{
	fails_with "Close /dev/sudoku" "exec 3<>/dev/sudoku; make unload"
}

unload_and_load_work()
{
	as_user "make unload"
	[[ ! -e /dev/sudoku ]]
	as_user "make load"
	prints "$solution" "sudokuctl solve $puzzle"
	as_user "make unload"
}

load_explains_a_container()
{
	fails_with "container" "sudo setpriv --bounding-set=-sys_module make load"
}

sudo_make_uninstall_works()
{
	as_user "sudo make uninstall"
}

dkms_takes_the_clone()
{
	local version

	version=$(<"$clone/VERSION")
	as_user "sudo dkms add ."
	[[ $(dkms status) == "sudoku/$version: added" ]]
	dkms remove "sudoku/$version" --all
	rm -r "/usr/src/sudoku-$version"
}

# Secure Boot turns on the same check. It cannot be turned off, so this is last.
load_explains_secure_boot()
{
	echo 1 >/sys/module/module/parameters/sig_enforce
	fails_with "Secure Boot" "make load"
}

run()
{
	local test status

	for test in "${@:2}"; do
		(set -ex && "$test") </dev/null &>/tmp/log
		status=$?
		if ((status)); then
			tail -n 40 /tmp/log | sed 's/^/# /'
			printf 'not '
		fi
		echo "ok - $1: ${test//_/ }"
	done
}

ln -s /proc/self/fd /dev/fd 2>/dev/null
hostname localhost
/lib/systemd/systemd-udevd --daemon
list_files >/tmp/files

run packages \
	apt_installs_and_dkms_builds \
	sudokuctl_says_how_to_load_the_module \
	modprobe_loads_the_module \
	a_user_solves_a_puzzle \
	the_manual_pages_and_header_are_found \
	bash_completes \
	the_udev_rule_keeps_the_device_for_a_group \
	apt_removes_the_packages \
	nothing_is_left

run clone \
	git_clones_into_a_path_with_a_space \
	make_names_missing_headers \
	make_builds_the_tool \
	sudo_make_builds_and_loads_nothing \
	install_and_uninstall_honour_destdir_and_prefix \
	install_asks_for_sudo \
	the_module_can_be_signed \
	sudo_make_install_keeps_the_signature_and_loads_nothing \
	modprobe_loads_the_module \
	a_user_solves_a_puzzle \
	the_manual_pages_and_header_are_found \
	bash_completes \
	unload_names_a_device_in_use \
	unload_and_load_work \
	load_explains_a_container \
	sudo_make_uninstall_works \
	dkms_takes_the_clone \
	nothing_is_left \
	load_explains_secure_boot

echo "all tests have run"
sleep 1
echo b >/proc/sysrq-trigger
