# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# For init and reload. The lists of modules are from scripts/harness/loading.py.

lists=/harness/modules
read -r installed </proc/sys/kernel/osrelease
installed=/lib/modules/$installed

is_loaded() {
	local name=${1%.ko}

	[ -e "/sys/module/${name//-/_}/initstate" ]
}

# Load those of the kernel's own modules that we need, and show ours to modprobe.
install_modules() {
	local name files

	while read -r name; do
		is_loaded "$name" || insmod "$lists/$name.ko"
	done <$lists/drivers
	mapfile -t files <$lists/built
	busybox mkdir -p "$installed"
	busybox ln -f "${files[@]/#//work/}" $lists/modules.dep "$installed"
}

load_modules() {
	local file

	while read -r file; do
		eval "insmod \"/work/\$file\" $(</harness/parameters)" || return
	done <$lists/wanted
}

unload_modules() {
	local file

	for file in $(tac $lists/built); do
		! is_loaded "$file" || rmmod "${file%.ko}" || return
	done
}

uninstall_modules() {
	local files

	mapfile -t files <$lists/built
	busybox rm -f "${files[@]/#//work/}" "${files[@]/#/$installed/}"
}

mark_log() {
	echo "harness: modules" >/dev/kmsg
}

# What the kernel has said since mark_log, less any report: the host shows those better.
show_log() {
	dmesg | busybox awk '
		/harness: modules$/ { text = ""; report = 0; next }
		/cut here|====|BUG:|WARNING:|Oops|Unable to handle/ { report = 1 }
		!report && !/taint/ { text = text $0 "\n" }
		/---\[ end/ { report = 0 }
		END { printf "%s", text }'
}
